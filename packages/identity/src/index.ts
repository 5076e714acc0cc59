export { adIdFromUrl, adIdOf, parseAdId, parseRoleId, roleIdFromUrl, roleIdOf, urlDigest } from './ids.js';
export { normalizeLanguage } from './language.js';
export { InvalidUrlError, MAX_URL_LENGTH, normalizeUrl } from './normalize-url.js';
export { isSamePage, isTrackingParameter } from './query.js';
export { languageOfUrl } from './url-language.js';
