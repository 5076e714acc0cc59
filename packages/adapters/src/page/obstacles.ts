import type { Problem } from '../adapter.js';
import { LINE_END, readLine } from '../values/text.js';
import { anyOf, fold, wordsPattern } from '../values/words.js';
import { layoutOf } from './layout.js';
import type { Outline } from './outline.js';

export const BOT_CHECK: Problem = { code: 'bot_check', message: 'The site answered with a check for robots' };
export const LOGIN_WALL: Problem = { code: 'login_wall', message: 'The site asks for a login' };
export const MAINTENANCE: Problem = { code: 'maintenance', message: 'The site says that it is down for now' };
export const EMPTY_SHELL: Problem = {
  code: 'empty_shell',
  message: 'The page is empty, or is a shell that only its scripts fill',
};

/** An interstitial says little. A longer page that has these words is about something else. */
const MAX_INTERSTITIAL_LENGTH = 2_000;
/** Words that an ad may use too, such as "security check", count only on a page too short to be one. */
const MAX_NOTICE_LENGTH = 300;
const MAX_SHELL_LENGTH = 100;
const BOT_CHECK_MARKUP =
  /_cf_chl_opt|captcha-delivery\.com|px-captcha|_Incapsula_Resource\?CWUDNSAI|awsWafCookieDomainList/;

interface Signs {
  problem: Problem;
  /** The whole of the page's heading, or of a part of its title. */
  heading: RegExp;
  sure: RegExp;
  likely: RegExp;
}

const signs = (problem: Problem, words: Record<'heading' | 'sure' | 'likely', string>): Signs => ({
  problem,
  heading: new RegExp(`^${anyOf(words.heading)}[.!…]*$`),
  sure: wordsPattern(words.sure),
  likely: wordsPattern(words.likely),
});

/** A server's stock "not found" page guesses: "removed, had its name changed, or is temporarily unavailable". */
const NO_GUESS = "(?<!\\b(?:or|oder|ou|o|oppure) (?:[\\w']+ ){0,3})";

const SIGNS = [
  signs(BOT_CHECK, {
    heading: 'just a moment, attention required, access denied, security check',
    sure: `checking your browser, (?:verify|verifying|confirm) (?:that )?you are (?:a )?human, are you a (?:robot|human), not a robot,
      unusual traffic, pardon our interruption, kein roboter, ein mensch sind, pas un robot, etes (?:un )?humain, non sei un robot,
      (?:site|website|service|content) is (?:not |un)available in your (?:country|region), in (?:ihrem|deinem) land nicht verfugbar,
      pas (?:disponible|accessible) dans votre pays, non e disponibile nel tuo paese`,
    likely: 'just a moment, attention required, access denied, security check, h?captcha',
  }),
  signs(LOGIN_WALL, {
    heading: `(?:please )?(?:sign|log)[ -]?(?:in|on)(?: required| to .{1,40})?, anmeld(?:en|ung), einloggen, connexion, se connecter,
      identifiez-vous, accedi, accesso, inloggen, iniciar sesion, members only`,
    sure: `(?:sign|log)(?:ged|ed)?[ -]?in (?:\\w+ ){0,4}to (?:view|see|continue|access|read)(?! more| similar| other), (?:login|sign[ -]in|authentication) (?:is )?required,
      (?:must|need to|have to) (?:be )?(?:sign|log)(?:ged|ed)?[ -]?in(?! to (?:apply|save)), session (?:has )?(?:expired|timed out),
      (?:melden sie sich|melde dich|loggen sie sich|logge dich) (?:\\w+ )?(?:an|ein),? um(?! sich| dich), anmeldung (?:ist )?erforderlich,
      sitzung ist abgelaufen, connectez-vous pour(?! postuler), connexion (?:est )?requise, devez (?:etre connecte|vous connecter),
      session a expire, (?:accedi|effettua (?:il login|l'accesso)) per(?! candid), accesso richiesto`,
    likely: `please (?:sign|log)[ -]?in, (?:sign|log)[ -]?in with, bitte (?:melden sie sich|melde dich) an, bitte (?:anmelden|einloggen),
      veuillez vous (?:connecter|identifier)`,
  }),
  signs(MAINTENANCE, {
    heading: `(?:site |website |scheduled |planned |system |under |en |in )?(?:maintenance|manutenzione|mantenimiento|onderhoud)(?: mode| en cours| in progress)?,
      wartung(?:sarbeiten|smodus)?, (?:503 )?service (?:temporarily )?unavailable, coming soon`,
    sure: `(?:down|closed|offline|unavailable) (?:for|due to) (?:\\w+ )?maintenance, (?:under|undergoing) (?:\\w+ )?maintenance,
      (?:^|(?:website|page|portal|this site) (?:is )?(?:currently )?)under construction,
      we(?:'ll| will| are|'re| should)(?: be)?(?: right)? back (?:soon|shortly|online|in), be right back, ${NO_GUESS}temporarily (?:unavailable|offline|down),
      (?:wegen|aufgrund von) (?:\\w+ )?wartung\\w*, (?:gleich|bald|in kurze) wieder (?:da|fur|erreichbar|verfugbar|online),
      ${NO_GUESS}vorubergehend nicht (?:verfugbar|erreichbar), (?:site|service|est|sommes) (?:actuellement )?en (?:cours de )?maintenance,
      ${NO_GUESS}(?:temporairement|momentanement) (?:indisponible|inaccessible), (?:sito|siamo|e) in manutenzione, ${NO_GUESS}temporaneamente non disponibile`,
    likely: `(?:scheduled|planned|performing|for|some) maintenance, maintenance (?:work is|work in progress|mode|window|en cours), wartungsarbeiten, gewartet,
      downtime, (?:site|portal|page) is (?:currently )?(?:being (?:updated|upgraded)|offline|down), come back (?:later|soon|shortly),
      (?:derzeit|zurzeit|momentan|aktuell) nicht erreichbar, (?<!(?:not found|not exist|404).*)try again (?:later|in), check back (?:soon|later|shortly) while, technical (?:difficulties|problems), something went wrong on our,
      (?:travaux|operation) de maintenance, (?:lavori di|in) manutenzione, (?:en|de) mantenimiento, onderhoud, przerwa techniczna`,
  }),
];

/** What stands between a visitor and the content, on a page that holds no posting. */
export function findObstacle(outline: Outline): Problem | undefined {
  const layout = layoutOf(outline);
  const text = fold(layout.content().slice(0, MAX_INTERSTITIAL_LENGTH + 1));
  const isShort = text.length <= MAX_INTERSTITIAL_LENGTH;
  if (isShort && BOT_CHECK_MARKUP.test(outline.html)) return BOT_CHECK;
  const top = layout.heading ?? layout.boxes.find(({ name, isChrome }) => /^h[23]$/.test(name) && !isChrome);
  const titles = [top && layout.textOf(top), ...(readLine(outline.title)?.split(/ [|–-] /) ?? [])];
  const found = SIGNS.find(
    ({ heading, sure, likely }) =>
      titles.some((title, index) => title && (isShort || index === 0) && heading.test(fold(title))) ||
      (isShort && sure.test(text)) ||
      (text.length <= MAX_NOTICE_LENGTH && likely.test(text)),
  );
  if (found) return found.problem;
  const password = layout.boxes.find(
    ({ attributes, isChrome }) => attributes.type?.toLowerCase() === 'password' && (!isChrome || text === ''),
  );
  // A long page is a wall if the form is the first thing under its heading.
  const gap =
    password && top && top.end <= password.start ? layout.textOf({ start: top.end, end: password.start }) : undefined;
  if (password && (isShort || (gap !== undefined && gap.length <= MAX_SHELL_LENGTH))) return LOGIN_WALL;
  const seen = readLine(outline.visibleText.replaceAll(LINE_END, ' ')) ?? '';
  return seen.length > (outline.hasScripts ? MAX_SHELL_LENGTH : 0) ? undefined : EMPTY_SHELL;
}

/** Whether the page speaks for something in front of the site, so that nothing it says is about an ad. */
export function isWall(problem: Problem | undefined): boolean {
  return [BOT_CHECK, LOGIN_WALL, MAINTENANCE].some(({ code }) => code === problem?.code);
}
