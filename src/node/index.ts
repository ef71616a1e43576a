// The library: what `import … from 'drawback'` gives. See docs/cli.md.
export type { Check, Verification } from '../analysis/verify.ts';
export type { FrameCounters } from '../api/counters.ts';
export { CaptureError, RequestError } from '../api/errors.ts';
export type { CaptureInfo } from '../api/info.ts';
export { encodePng, type Picture } from '../api/pictures.ts';
export type { Session } from '../api/session.ts';
export type { WhatIfReport } from '../api/what-ifs.ts';
export { capturePage, type CapturePageOptions } from './browser/capture-page.ts';
export { openCapture, type OpenOptions } from './open-capture.ts';
export { serveViewer, type ServeOptions, type ViewerServer } from './server.ts';
