import type { Problem } from '../adapter.js';
import { LINE_END, readLine } from '../values/text.js';
import type { Outline } from './outline.js';

/** An interstitial says little. A longer page that has these words is about something else. */
const MAX_INTERSTITIAL_LENGTH = 2_000;
const MAX_SHELL_LENGTH = 100;
const BOT_CHECK_WORDS =
  /just a moment|attention required|checking your browser|(?:verify|verifying|confirm) (?:that )?you are (?:a )?human|are you a (?:robot|human)|not a robot|unusual traffic|pardon our interruption|access denied|security check|(?<!re)captcha|kein roboter|ein mensch sind|pas un robot|êtes (?:un )?humain/i;
const BOT_CHECK_MARKUP =
  /_cf_chl_opt|captcha-delivery\.com|px-captcha|_Incapsula_Resource\?CWUDNSAI|awsWafCookieDomainList/;
const LOGIN_WORDS = /(?:sign|log) ?in to (?:view|see|continue)|melden sie sich an, um|connectez-vous pour/i;

export const BOT_CHECK: Problem = { code: 'bot_check', message: 'The site answered with a check for robots' };
export const LOGIN_WALL: Problem = { code: 'login_wall', message: 'The site asks for a login' };

/** What stands between a visitor and the content, on a page that holds no posting. */
export function findObstacle(outline: Outline): Problem | undefined {
  const text = readLine(outline.visibleText.replaceAll(LINE_END, ' ')) ?? '';
  if (text.length > MAX_INTERSTITIAL_LENGTH) return undefined;
  if (BOT_CHECK_WORDS.test(`${outline.title} ${text}`) || BOT_CHECK_MARKUP.test(outline.html)) return BOT_CHECK;
  if (outline.hasPasswordField || LOGIN_WORDS.test(text)) return LOGIN_WALL;
  if (text.length > (outline.hasScripts ? MAX_SHELL_LENGTH : 0)) return undefined;
  return { code: 'empty_shell', message: 'The page is empty, or is a shell that only its scripts fill' };
}
