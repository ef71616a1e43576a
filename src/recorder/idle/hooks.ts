import { SIGNATURES, type Signature } from '../../container/signatures.ts';
import { TrackedContext, type Method } from './context.ts';
import { isAccepted, isDefinition } from './definitions.ts';
import { HOT_CALLS } from './hot-calls.ts';
import { hooks, type Listener } from './listener.ts';
import { activity, trackerFor, type Tracker } from './track.ts';

/** Ways of drawing that the recorder cannot follow, if the page has used them. */
export const unrecordable = { webgpu: false };

/** By the app's context, its canvas, and each of its extension objects. */
const contexts = new WeakMap<object, TrackedContext>();
let lastAskedIfLost: WeakRef<WebGLRenderingContext> | undefined;
const nativesByPrototype = new WeakMap<object, Map<string, Method>>();

/** An app's own stand-in for a context, such as a debugging wrapper, is known by its canvas. */
export function contextOf(gl: { readonly canvas?: object }): TrackedContext | undefined {
  return contexts.get(gl) ?? contexts.get(gl.canvas ?? gl);
}

/** Keeps the recorder's own use of WebGL out of a recording, and out of the page's activity. */
export function withoutHooks<T>(work: () => T): T {
  const { listener } = hooks;
  const activityBefore = { ...activity };
  hooks.listener = undefined;
  try {
    return work();
  } finally {
    hooks.listener = listener;
    Object.assign(activity, activityBefore);
  }
}

export function installHooks(): void {
  for (const api of [globalThis.WebGLRenderingContext, globalThis.WebGL2RenderingContext]) {
    if (!api) continue;
    wrapMethods(api.prototype);
    watchResets(api.prototype, 'drawingBufferColorSpace');
  }
  for (const canvas of [globalThis.HTMLCanvasElement, globalThis.OffscreenCanvas]) {
    if (canvas) watchCanvases(canvas.prototype);
  }
  // Where there is no adapter, a WebGPU app never gets as far as `getContext`.
  replaceMethod(globalThis.GPU?.prototype ?? {}, 'requestAdapter', (native) => {
    return function (...args) {
      unrecordable.webgpu = true;
      return native.apply(this, args);
    };
  });
}

/** Keeps the name and length of the method, which apps can see. */
export function replaceMethod(owner: object, name: string, wrap: (native: Method) => Method): void {
  const methods = owner as Record<string, Method | undefined>;
  const native = methods[name];
  if (!native) return;
  methods[name] = Object.defineProperties(wrap(native), { name: { value: name }, length: { value: native.length } });
}

function wrapMethods(prototype: object): Map<string, Method> {
  const known = nativesByPrototype.get(prototype);
  if (known) return known;
  const natives = new Map<string, Method>();
  nativesByPrototype.set(prototype, natives);
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (typeof value !== 'function' || name === 'constructor') continue;
    natives.set(name, value);
    replaceMethod(prototype, name, (native) => {
      const signature = signatureOf(name);
      const full = wrapCall(signature, native);
      return HOT_CALLS[signature.core]?.(native, full) ?? full;
    });
  }
  return natives;
}

function signatureOf(name: string): Signature {
  return SIGNATURES.get(name) ?? { name, core: name, category: 'state', parameters: [], result: undefined };
}

function wrapCall(signature: Signature, native: Method): Method {
  const adapt = { getError: withOwedErrors, isContextLost: notingOwner }[signature.name];
  const method = adapt?.(native) ?? native;
  const track = signature.name === 'getExtension' ? trackExtension : trackerFor(signature);

  function intercept(listener: Listener, owner: object, args: unknown[]): unknown {
    const perform = () => method.apply(owner, args);
    return listener.onCall({ context: contexts.get(owner), signature, args, track, perform });
  }

  if (!track) {
    return function (...args) {
      return hooks.listener ? intercept(hooks.listener, this as object, args) : method.apply(this, args);
    };
  }
  const mustBeAccepted = isDefinition(signature.core);
  return function (...args) {
    if (hooks.listener) return intercept(hooks.listener, this as object, args);
    const context = contexts.get(this as object);
    if (context && mustBeAccepted) {
      if (isAccepted(context, signature.core, args, () => method.apply(this, args))) track(context, args, undefined);
      return undefined;
    }
    const result = method.apply(this, args);
    if (context) track(context, args, result);
    return result;
  };
}

function withOwedErrors(getError: Method): Method {
  return function () {
    const context = contexts.get(this as object);
    if (!context?.owedErrors.length) return getError.call(this);
    // An error raised again since is one error, as it would have been in the browser.
    context.takeAppErrors();
    return context.owedErrors.shift();
  };
}

const trackExtension: Tracker = (context, [name], extension) => {
  if (!extension) return;
  context.extensions.set(String(name).toLowerCase(), String(name));
  if (!context.extensionObjects.has(extension)) adopt(context, extension);
  context.extensionObjects.add(extension);
};

function adopt(context: TrackedContext, owner: object): void {
  contexts.set(owner, context);
  for (const [name, native] of wrapMethods(Object.getPrototypeOf(owner))) {
    const bound = native.bind(owner);
    const { core } = signatureOf(name);
    // WebGL 2 has some calls of its own that an extension also has under a longer name.
    Object.assign(context.gl, { [name]: bound }, context.isWebGl2 ? {} : { [core]: bound });
  }
}

/** An app that wrapped `getContext` first may give a stand-in. A call on that shows the context behind it. */
function realContextOf(given: object): WebGLRenderingContext | undefined {
  lastAskedIfLost = undefined;
  (given as Partial<WebGLRenderingContext>).isContextLost?.();
  return (lastAskedIfLost as WeakRef<WebGLRenderingContext> | undefined)?.deref();
}

function notingOwner(isContextLost: Method): Method {
  return function () {
    const isLost = isContextLost.call(this);
    if (!contexts.has(this as object)) lastAskedIfLost = new WeakRef(this as WebGLRenderingContext);
    return isLost;
  };
}

function watchCanvases(prototype: object): void {
  replaceMethod(prototype, 'getContext', (native) => {
    return function (...args) {
      const result = native.apply(this, args) as object | null;
      if (args[0] === 'webgpu') unrecordable.webgpu = true;
      const real = result && /webgl/.test(String(args[0])) && !contexts.has(result) && realContextOf(result);
      if (real && !contexts.has(real)) trackContext(real, args[0] === 'webgl2');
      return result;
    };
  });
  replaceMethod(prototype, 'transferToImageBitmap', (native) => {
    return function () {
      const context = contexts.get(this as object);
      if (context) hooks.listener?.onTransfer(context);
      if (context) context.canvasResets++;
      return native.call(this);
    };
  });
  for (const property of ['width', 'height']) watchResets(prototype, property);
}

/** Setting this property blanks the canvas. */
function watchResets(prototype: object, property: string): void {
  const native = Object.getOwnPropertyDescriptor(prototype, property)?.set;
  if (!native) return;
  Object.defineProperty(prototype, property, {
    set(this: object, value: unknown) {
      native.call(this, value);
      const context = contexts.get(this);
      if (context) context.canvasResets++;
    },
  });
}

function trackContext(app: WebGLRenderingContext, isWebGl2: boolean): void {
  const context = new TrackedContext(app, isWebGl2, activity.draws);
  adopt(context, app);
  contexts.set(app.canvas, context);
  app.canvas.addEventListener('webglcontextlost', () => context.forgetLostState());
  activity.contexts++;
}
