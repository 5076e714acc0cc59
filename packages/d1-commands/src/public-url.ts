import { InvalidUrlError, isTrackingParameter, normalizeUrl } from '@jobcache/identity';
import { type Refusal, refusal } from '@jobcache/observation-schema';
import { isPublicHost } from './public-host.js';

const MAX_PARAMETERS = 100;

// Names are matched in lower case, without punctuation.
/** These name the visit or the visitor, and the page is the same without them. */
const VISITOR_NAME =
  /^(?:.*sess(?:ion)?(?:id|key)?|aspsessionid.*|cfid|cftoken|.*email|(?:user|visitor|candidate|applicant|member|subscriber|recipient|workspace)id|hs(?:enc|mi)|mkttok|(?:d|tw|tt|y)clid|lifatid|igshid)$/;
/** These may be what opens the page, so the page may not be public. */
const SECRET_NAME =
  /^(?:.*(?:token|secret|password|passwd|signature|credentials?)|(?:api|access|auth|private|secret|preview)key|(?:access|auth|invite|invitation|login)code|auth|authorization|bearer|jwt|otp|pwd|passcode|sig|hmac|ticket|saml(?:request|response)|xamz.*|xgoog.*)$/;
/** No part of an ad's identity, but its page needs them: the language, and the board of an embedded Greenhouse ad. */
const DISPLAY_NAME = /^(?:lang|language|locale|hl|rcmsitelocale|for)$/;

const SESSION_IN_PATH = /;\w*sess(?:ion)?_?id=[^/;?]*|\/\((?:[A-Z]\([\w-]+\))+\)(?=\/)/gi;
const GREENHOUSE_HOST = /^(?:job-)?boards\.(?:eu\.)?greenhouse\.io$/;
const JSON_WEB_TOKEN = /\beyJ[\w-]{8,}\.eyJ[\w-]{8,}\./;
const NESTED_CREDENTIALS = /\/\/[^/?#&@]*:[^/?#&@]*@/;

const fold = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, '');

/** Undoes ASCII escapes however often they were escaped again, to see into a URL that is another's parameter. */
function unescaped(text: string): string {
  return text.replace(/%(?:25)*([0-7][0-9a-f])/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

function nameAndValue(pair: string): [name: string, value: string] {
  const [name = '', ...value] = unescaped(pair).split('=');
  return [name, value.join('=')];
}

function namesVisitor(pair: string): boolean {
  const [name, value] = nameAndValue(pair);
  return pair.includes('=') && (isTrackingParameter(name, value) || VISITOR_NAME.test(fold(name)));
}

/** Takes pairs out of a query or a fragment's route, and leaves the others as they are spelled. */
function withoutVisitor(text: string): string {
  return text
    .replace(SESSION_IN_PATH, '')
    .replace(/([?&;#])([^?&;#]*)/g, (whole, lead: string, pair: string) =>
      namesVisitor(pair) ? lead.replace(/[&;]/, '') : whole,
    )
    .replace(/([?#])[&;]+/, '$1')
    .replace(/[?#&]+$/, '');
}

function holdsSecret({ hostname, pathname, search, hash }: URL): boolean {
  const text = unescaped(pathname + search + hash);
  if (JSON_WEB_TOKEN.test(text) || NESTED_CREDENTIALS.test(text)) return true;
  const [, ...pairs] = text.split(/[?&;#]/);
  return pairs.some((pair) => {
    if (GREENHOUSE_HOST.test(hostname) && /^token=\d+$/.test(pair)) return false;
    const [name, value] = nameAndValue(pair);
    return value !== '' && SECRET_NAME.test(fold(name));
  });
}

/** Where a site's job ids are known, every other parameter is about the visit, whatever it is called. */
function dropWhatDoesNotIdentify(url: URL): void {
  const identity = normalizeUrl(url.href);
  const tryWithout = (part: 'search' | 'hash', rest: string): boolean => {
    const before = url[part];
    url[part] = rest;
    const same = normalizeUrl(url.href) === identity;
    if (!same) url[part] = before;
    return same;
  };
  if (url.hash) tryWithout('hash', '');
  let kept = url.search ? url.search.slice(1).split('&') : [];
  for (const pair of new Set(kept)) {
    const rest = kept.filter((other) => other !== pair);
    if (!DISPLAY_NAME.test(fold(nameAndValue(pair)[0])) && tryWithout('search', rest.join('&'))) kept = rest;
  }
}

function clean(given: string): string | Refusal {
  normalizeUrl(given);
  const url = new URL(given.trim());
  if (url.username || url.password) return refusal('url_credentials', 'url', 'holds a user name or password');
  if (!isPublicHost(url.hostname)) return refusal('private_host', 'url', 'names a host that is not public');
  if (url.searchParams.size > MAX_PARAMETERS) {
    return refusal('invalid_url', 'url', `has more than ${MAX_PARAMETERS} parameters`);
  }
  url.pathname = url.pathname.replace(SESSION_IN_PATH, '');
  url.search = withoutVisitor(url.search);
  // What follows :~: is the text that the user searched for or selected.
  url.hash = withoutVisitor(url.hash.replace(/:~:.*/, ''));
  if (holdsSecret(url)) return refusal('url_secret', 'url', 'holds a token, key, signature or password');
  dropWhatDoesNotIdentify(url);
  return url.href;
}

/** The URL with nothing left of who visited it, or why it may not leave the workspace. */
export function publicUrl(given: string): string | Refusal {
  try {
    return clean(given);
  } catch (error) {
    if (error instanceof InvalidUrlError) return { code: error.code, message: error.message, path: 'url' };
    throw error;
  }
}
