export * from './captures.js';
export * from './cloudflare.js';
export * from './rest-front.js';
