import type { Parameter } from '../../whatif/what-if.ts';
import { Field, Select } from '../common/controls.tsx';
import { useCapture } from '../store/capture.ts';

interface ParameterInputProps {
  readonly parameter: Parameter;
  readonly value: string;
  readonly onChange: (value: string) => void;
}

export function ParameterInput({
  parameter: { title, description, kind, choices },
  value,
  onChange,
}: ParameterInputProps) {
  const { passes, summaries } = useCapture('outline');
  const names = choices ?? ['', ...passes.map(({ name }) => name), ...summaries.flatMap(({ groups }) => groups)];
  const options = [...new Set([...names, value])].map((name) => ({ value: name, label: name || 'Not set' }));
  return (
    <label className="parameter" title={description}>
      <span className="dim">{title}</span>
      {kind === 'draws' ? (
        <Field className="mono" label={title} placeholder="3-40, 52" value={value} onCommit={onChange} />
      ) : (
        <Select label={title} {...{ value, options, onChange }} />
      )}
    </label>
  );
}
