// The producer, for any Worker. The drain needs a database, and has its own entry point.
export type { D1Binding, D1Statement } from './d1.js';
export { type Capture, type NotShared, type Shared, shareCapture } from './share-capture.js';
