import {
  type AdAddress,
  type Fragment,
  type Problem,
  type Reading,
  SourceError,
  type SourceRequest,
  type SourceResponse,
} from './adapter.js';
import { closedFragment } from './fragment.js';
import { parseJson } from './json.js';
import { decodeBody } from './markup/decode.js';
import { parseXml, type XmlElement } from './markup/xml.js';
import { BOT_CHECK, findObstacle, isWall, LOGIN_WALL } from './page/obstacles.js';
import { outlinePage } from './page/outline.js';

/** Enough of a response to tell an interstitial by. */
const INSPECTED_BYTES = 500_000;
const LINKEDIN_REFUSAL = 999;

export function fail({ code, message }: Problem): never {
  throw new SourceError(code, message);
}

export function jsonRequest(url: string): SourceRequest {
  return { url, headers: { accept: 'application/json' } };
}

export function postRequest(url: string, body: unknown): SourceRequest {
  const headers = { accept: 'application/json', 'content-type': 'application/json' };
  return { url, method: 'POST', headers, body: JSON.stringify(body) };
}

export function pageRequest(url: string): SourceRequest {
  return { url, headers: { accept: 'text/html,*/*;q=0.8' } };
}

export function textOf({ body, headers }: SourceResponse, kind: 'html' | 'data' = 'data'): string {
  return decodeBody(body, String(headers['content-type'] ?? ''), kind);
}

/** A bot check, login wall or maintenance page that was served in place of what was asked for. */
function obstacleIn(response: SourceResponse): Problem | undefined {
  if (isChallenge(response)) return BOT_CHECK;
  const text = textOf({ ...response, body: response.body.subarray(0, INSPECTED_BYTES) });
  const obstacle = text.trimStart().startsWith('<') ? findObstacle(outlinePage(text)) : undefined;
  return isWall(obstacle) ? obstacle : undefined;
}

function isChallenge({ status, headers }: SourceResponse): boolean {
  return status === LINKEDIN_REFUSAL || Boolean(headers['cf-mitigated'] ?? headers['x-amzn-waf-action']);
}

/** Throws the fitting `SourceError` unless the response is a plain success. */
export function expectSuccess(response: SourceResponse): void {
  const { status } = response;
  if (status === 200 && !isChallenge(response)) return;
  const message = `The site answered with status ${status}`;
  if (status === 429) fail({ code: 'rate_limited', message });
  if (status === 401) fail(LOGIN_WALL);
  const obstacle = obstacleIn(response);
  if (obstacle === BOT_CHECK || (obstacle && status < 500 && status !== 403)) fail(obstacle);
  if (status >= 500) fail({ code: 'server_error', message });
  if (status === 403) fail({ code: 'forbidden', message });
  fail({ code: isGone(response) ? 'not_found' : 'unexpected_status', message });
}

/** A 404 or 410 from the site itself, and not from a wall in front of it. */
export function isGone(response: SourceResponse): boolean {
  return (response.status === 404 || response.status === 410) && !obstacleIn(response);
}

export function unexpectedFormat(response: SourceResponse, message: string): never {
  fail(obstacleIn(response) ?? { code: 'unexpected_format', message });
}

/** The body of a successful JSON response. Anything else throws a `SourceError` that says what came instead. */
export function jsonOf(response: SourceResponse): unknown {
  expectSuccess(response);
  return parseJson(textOf(response)) ?? unexpectedFormat(response, 'The response is not JSON, or is cut off');
}

export function closedReading(ad: AdAddress, signal: string): Reading {
  return { outcome: 'closed', fragment: closedFragment(ad, { kind: 'http', locator: ad.fetch_url ?? ad.url }, signal) };
}

export function openReading(fragment: Fragment): Reading {
  return fragment.reason ? { outcome: 'error', error: fragment.reason } : { outcome: 'open', fragment };
}

/** The root of a successful XML response, which must have one of these names. */
export function xmlOf(response: SourceResponse, ...roots: string[]): XmlElement {
  expectSuccess(response);
  const root = parseXml(textOf(response));
  if (root && roots.includes(root.name.replace(/^[^:]*:/, ''))) return root;
  return unexpectedFormat(response, `The response is not XML with the root ${roots.join(' or ')}, or is cut off`);
}
