import { SIGNATURES, type Signature } from '../../container/signatures.ts';
import { TrackedContext, type Method } from './context.ts';
import { activity, trackerFor, type Tracker } from './track.ts';

export interface AppCall {
  /** Undefined for a context that was made before the recorder loaded. */
  readonly context: TrackedContext | undefined;
  readonly signature: Signature;
  readonly args: readonly unknown[];
  /** To be run unless the browser rejects the call. */
  readonly track: Tracker | undefined;
  perform(): unknown;
}

export interface Listener {
  /** Performs the call and returns its result. */
  onCall(call: AppCall): unknown;
  /** The canvas's picture is about to be taken away. */
  onTransfer(context: TrackedContext): void;
}

export const hooks: { listener: Listener | undefined } = { listener: undefined };

/** Ways of drawing that the recorder cannot follow, if the page has used them. */
export const unrecordable = { webgpu: false, workerCanvas: false };

/** By the app's context, its canvas, and each of its extension objects. */
const contexts = new WeakMap<object, TrackedContext>();
const nativesByPrototype = new WeakMap<object, Map<string, Method>>();

export function contextOf(owner: object): TrackedContext | undefined {
  return contexts.get(owner);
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
    if (api) wrapMethods(api.prototype);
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
    replaceMethod(prototype, name, (native) => wrapCall(signatureOf(name), native));
  }
  return natives;
}

function signatureOf(name: string): Signature {
  return SIGNATURES.get(name) ?? { name, core: name, category: 'state', parameters: [], result: undefined };
}

function wrapCall(signature: Signature, native: Method): Method {
  const method = signature.name === 'getError' ? withOwedErrors(native) : native;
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
  return function (...args) {
    if (hooks.listener) return intercept(hooks.listener, this as object, args);
    const result = method.apply(this, args);
    const context = contexts.get(this as object);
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
  if (!contexts.has(extension)) adopt(context, extension);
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

function watchCanvases(prototype: object): void {
  replaceMethod(prototype, 'getContext', (native) => {
    return function (...args) {
      const result = native.apply(this, args) as object | null;
      if (args[0] === 'webgpu') unrecordable.webgpu = true;
      if (result && /webgl/.test(String(args[0])) && !contexts.has(result)) {
        trackContext(result as WebGLRenderingContext, args[0] === 'webgl2');
      }
      return result;
    };
  });
  replaceMethod(prototype, 'transferControlToOffscreen', (native) => {
    return function () {
      unrecordable.workerCanvas = true;
      return native.call(this);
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
  for (const property of ['width', 'height']) {
    const descriptor = Object.getOwnPropertyDescriptor(prototype, property);
    Object.defineProperty(prototype, property, {
      set(this: object, value: unknown) {
        descriptor?.set?.call(this, value);
        const context = contexts.get(this);
        if (context) context.canvasResets++;
      },
    });
  }
}

function trackContext(app: WebGLRenderingContext, isWebGl2: boolean): void {
  const context = new TrackedContext(app, isWebGl2);
  adopt(context, app);
  contexts.set(app.canvas, context);
  app.canvas.addEventListener('webglcontextlost', () => context.forgetLostState());
  activity.contexts++;
}
