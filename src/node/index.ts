export { serveViewer, type ServeOptions, type ViewerServer } from './server.ts';
