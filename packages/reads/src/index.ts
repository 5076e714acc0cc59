export { type AdView, readAd } from './read-ad.js';
