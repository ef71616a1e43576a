import { isPlaceless, isValue, operandsOf } from '../../src/shader/walk.ts';

const COMPARISONS = ['eq', 'ne', 'lt', 'le'];
const FLOAT_ONLY = 'floor ceil trunc roundEven sqrt rsqrt exp2 log2 sin cos asin acos ddx ddy pow atan2'.split(' ');
const SAME_TYPE = [...FLOAT_ONLY, ...'neg abs not add sub mul div rem min max and or xor'.split(' ')];

function isWellTyped(statement, code) {
  const { op, type, variable } = statement;
  const types = operandsOf(statement).map((operand) => operand.type);
  if (FLOAT_ONLY.includes(op) && type !== 'float') return false;
  if (SAME_TYPE.includes(op)) return types.every((given) => given === type);
  if (COMPARISONS.includes(op)) return type === 'bool' && types[0] === types[1];
  if (op === 'select') return types.join() === `bool,${type},${type}`;
  if (op === 'if') return types[0] === 'bool';
  if (op === 'load') return type === variable.type && types.join() === (variable.length > 1 ? 'int' : '');
  if (op === 'store') return types.join() === variable.type + (variable.length > 1 ? ',int' : '');
  if (op === 'uniform' || op === 'blockUniform') return types.join() === 'int';
  if (op === 'varying') return type === code.varyings[statement.slot]?.type;
  if (op === 'output' && statement.target === 'varying') return types[0] === code.varyings[statement.slot]?.type;
  return true;
}

/** Throws unless both shaders obey the IR's rules of scope, order and type. */
export function checkCode(code) {
  for (const shader of [code.vertex, code.fragment]) {
    const defined = new Set();
    const visible = new Set();
    const outputs = new Set();
    const checkBody = (body, labels) => {
      body.forEach((statement, i) => {
        const demand = (holds, fault) => {
          if (!holds) throw new Error(`${shader.stage} ${statement.op} from line ${statement.line} ${fault}`);
        };
        const { op } = statement;
        const inScope = (operand) => isPlaceless(operand) || visible.has(operand);
        demand(operandsOf(statement).every(inScope), 'uses a value that is out of scope');
        demand(isWellTyped(statement, code), 'is ill typed');
        if (op === 'exit' || op === 'discard') demand(i === body.length - 1, 'is not last');
        if (op === 'exit') demand(labels.includes(statement.label), 'names no enclosing block');
        if (op === 'output') {
          const key = `${statement.target} ${statement.slot}`;
          demand(body === shader.body && !outputs.has(key), 'is nested or repeated');
          outputs.add(key);
        }
        if (op === 'if' || op === 'block' || op === 'loop') demand(outputs.size === 0, 'follows an output');
        if (op === 'if') for (const branch of [statement.whenTrue, statement.whenFalse]) checkBody(branch, labels);
        if (op === 'block') checkBody(statement.body, [...labels, statement.label]);
        if (op === 'loop') checkBody(statement.body, labels);
        if (isValue(statement)) {
          demand(!defined.has(statement) && !isPlaceless(statement), 'should not stand here');
          defined.add(statement);
          visible.add(statement);
        }
      });
      for (const statement of body) visible.delete(statement);
    };
    checkBody(shader.body, []);
  }
}
