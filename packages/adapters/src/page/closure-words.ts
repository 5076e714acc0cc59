// How English, German, French and Italian say that a job is closed, as `foldSentence` writes them.
import { anyOf, fold, wordsPattern } from '../values/words.js';

const FRENCH_VERB = anyOf(
  'expir, cl[oô]tur, ferm, retir, supprim, archiv, termin, d[eé]publi, d[eé]sactiv, annul, attribu',
);
const PARTICIPLE_END = new RegExp(`(?<=${FRENCH_VERB}|arriv)é(?!e)`, 'gi');

/** Only its accent tells "expiré" from "expire", which is still to come, so a participle is written as "expiree". */
export function foldSentence(line: string): string {
  return fold(line.replace(PARTICIPLE_END, 'ee')).replace(/[\ufe0f\u200d]/g, '');
}

const JOB =
  anyOf(`(?:job|position|role|vacancy|opening|posting|requisition|internship|apprenticeship)(?: (?:posting|post|listing|ad|advert|advertisement|offer|opening|opportunity|vacancy|position|requisition))?,
  career opportunity, (?:arbeits|lehr|praktikums|ausbildungs)?stelle, (?:ausbildungs|praktikums)platz, praktikum, stellen-?(?:anzeige|angebot|ausschreibung|inserat), vakanz, ausschreibung,
  job-?(?:angebot|anzeige|inserat), (?<!la )poste, emploi, (?<=(?:ce|le) )stage, offre (?:d'emploi|de stage), posizione(?: lavorativa)?, ruolo, lavoro,
  (?:offerta|annuncio|posto) di lavoro, selezione, ricerca`);
/** A shop says these of its goods too. */
const OFFER =
  anyOf(`offer, listing, ad, advert, advertisement, post, opportunity, anzeige, angebot, inserat, offre, annonce, place,
  annuncio, offerta, posto, opportunita`);
const THIS = anyOf(`this, the, that, dies(?:e[rs]?)?, die, der, das, ce, cet, cette, le, la, quest[oa], il, tale`);
/** Between "the" and the noun, these make it another job or another subject. */
const NO_MODIFIER =
  anyOf(`for, to, of, in, on, at, with, about, and, or, other, previous, last, old, former, similar, next, special,
  fur, zu[mr]?, auf, mit, und, der, des, dies\\w*, ander\\w*, vorherig\\w*, letzt\\w*, ahnlich\\w*, the, this, de, du, pour, sur, di, del\\w*, per`);
const MODIFIERS = `(?:(?:von (?:ihnen|dir) )?(?!${NO_MODIFIER} )[^ .,!?]{1,30} ){0,4}?`;
const WHICH =
  anyOf(`(?:that |which )?you(?:'re|'ve)?(?: [a-z]+){1,5}?, ,? (?:die|den|das|nach der|nach dem) (?:sie|du)(?: [a-z]+){1,3},?,
  (?:que vous|auquel vous|a laquelle vous|che (?:stai|state|sta|cerchi|cercate|hai))(?: [a-z]+){0,3}?, (?:demande|recherche)e?, richiest[ao], selezionat[ao],
  (?:at|bei|chez)(?: [^ .,!?]{1,30}){1,5}?, [(][^)]{1,80}[)], #?\\d{1,12},
  (?<name>(?:of|as|als|de|di)(?: [^ .,!?]{1,30}){1,5}?|["«„“][^"»“”]{1,80}["»“”])`);
/** Neither "not" nor "will" is among them, so a denial or a plan says nothing. */
const GLUE =
  anyOf(`is, are, has, have, was, been, now, already, since, just, either, unfortunately, sadly, currently, recently, successfully,
  ist, sind, wurde, (?:haben|konnten) wir, steht, leider, bereits, schon, inzwischen, mittlerweile, jetzt, nun, zwischenzeitlich, erfolgreich, aktuell, derzeit,
  in der zwischenzeit, (?:vom|durch den) (?:arbeitgeber|unternehmen|inserenten), anderweitig, konnte, vient d'etre, a, ont, est, sont, ete, deja, desormais, maintenant, malheureusement, e'?, sono, stat[aoe], gia, ora, ormai, purtroppo`);
const TAKES_NO_MORE =
  anyOf(`no longer (?:hiring|recruiting), (?:no longer|not) (?:accept(?:s|ing)|tak(?:es|ing)) (?:any )?(?:new |more |further )?(?:applications|applicants|candidates),
  (?:nimmt|nehmen|akzeptiert|akzeptieren|werden|sind)(?: wir)?(?: leider)? keine (?:weiteren )?bewerbungen mehr(?: an(?:genommen)?| entgegen(?:genommen)?| moglich| akzeptiert)?,
  n'accept(?:e|ons) plus de candidatures?, non accett(?:a|iamo) piu (?:candidature|domande)`);
/** Without an accent, only the word before tells a French participle from "this job expires" and "applications close". */
const AFTER_FRENCH = `(?<=\\b${anyOf("a, ont, est, sont, ete, deja, desormais, maintenant, malheureusement, d'etre")} )`;
const CLOSED =
  anyOf(`no longer (?:be )?(?:available|active|open|online|live|posted|listed|vacant|valid|exists?|(?:being )?(?:advertised|offered|recruited(?: for)?)),
  (?:not|isn't) (?:available|active|open|online) any ?(?:more|longer), (?<!currently )unavailable, expired, filled, closed, withdrawn, removed, deleted, (?<=(?:been|already) )taken, cancell?ed, archived,
  taken (?:down|offline), deactivated, unpublished, ended, inactive, arrivee a (?:expiration|echeance),
  (?:existiert |wird )?(?:leider )?nicht (?:mehr|langer) (?:verfugbar|aktiv|aktuell|online|offen|vakant|ausgeschrieben|angeboten|vorhanden|gultig|veroffentlicht|zur verfugung|zu besetzen|zu haben),
  existiert (?:leider )?nicht mehr, gibt es (?:leider )?nicht mehr, besetzt, (?<=konnten wir (?:\\w+ )?)besetzen, vergeben, abgelaufen, geschlossen, zuruckgezogen, deaktiviert, archiviert,
  beendet, entfernt, geloscht, (?<=(?:ist|bereits|leider) )offline(?! und), (?<=(?:schon|bereits) )weg,
  n'est (?:malheureusement |desormais )?plus (?:disponible|accessible|en ligne|active|actif|ouverte?|d'actualite|a pourvoir|valable|valide|publiee?|vacante?),
  n'existe plus, trouve preneur, pourvue?s?, ${FRENCH_VERB}ees?, ${AFTER_FRENCH}(?:${FRENCH_VERB}es?|clos(?:es?)?), (?<=offre )close,
  non (?:e'? )?piu (?:disponibile|attiv[ao]|apert[ao]|online|pubblicat[ao]|valid[ao]|vacante), non esiste piu,
  (?:scadut|chius|copert|ricopert|occupat|assegnat|ritirat|rimoss|conclus|archiviat|disattivat|eliminat|terminat|annullat)[aoe]`);
const APPLYING =
  anyOf(`(?:the )?applications?(?: (?:period|window|deadline))?, (?:the )?(?:recruitment|hiring)(?: process)?,
  (?:die )?bewerbungs(?:frist|phase), (?:der )?bewerbungszeitraum, (?:das )?(?:bewerbungs|auswahl)verfahren, (?:les )?candidatures, (?:le )?recrutement, (?:le )?candidature, la selezione`);
const FOR_THIS_JOB = `(?:for|to|fur|auf|pour|a|per) ${THIS} (?:${JOB}|${OFFER})`;
const LATER = anyOf('once, as soon as, sobald, wenn, falls, des que, une fois, lorsque, (?:non )?appena');
/** What may follow. Anything else narrows the claim: "closed to agencies", "no longer accepting applications by post". */
const END = `(?: (?:ist|wurde|worden|werden|in the meantime|\\d+ \\w+ ago|here|now|already|internally|anymore|at this time))?(?!, ${LATER} )(?=$| ?[.…,;:!()|–—]| -|-(?!\\p{L})| ${anyOf(`and, or, but, so, because, since, as of,
  on (?:\\d+\\w*|[a-z]+ \\d+|our|this), by the, par (?:le recruteur|l'employeur|l'entreprise|son auteur), dall'(?:azienda|inserzionista), (?:for|to) (?:new )?applica\\w+, und, oder, aber, et, ou, mais, depuis, le \\d+, e, o, ma, il \\d+`)}(?!\\p{L}))`;
/** What may come before. A preposition would make the job part of another subject: "the link to this job has expired". */
const START = `(?<=^|[.…,;:!?()|–—\\p{So}-] ?|\\b${anyOf(`sorry, unfortunately, but, however, that, like, seems, appears, afraid, note, oops, because,
  leider, ist, wurde, steht, haben(?: wir)?, dass, aber, desolee?s?, malheureusement, mais, que, purtroppo, spiacenti, ma, che`)} )`;

const ofThis = (noun: string): string => `(?:${THIS} ${MODIFIERS}|l'|quest')${noun}(?: ?${WHICH})?`;
const IS_CLOSED = `(?:'s)?(?: ${GLUE}){0,4} (?:${CLOSED}|${TAKES_NO_MORE})`;
const sentence = (...forms: string[]): RegExp => new RegExp(`${START}(?:${forms.join('|')})${END}`, 'u');

/** "This job has expired." */
export const JOB_IS_CLOSED = sentence(
  ofThis(JOB) + IS_CLOSED,
  `${APPLYING} ${FOR_THIS_JOB}(?:${IS_CLOSED}|(?: ${GLUE}){1,3} abgeschlossen| are no longer (?:being )?accepted)`,
  `(?:we are |we're |wir |es |nous )?${TAKES_NO_MORE} ${FOR_THIS_JOB}`,
  `${FOR_THIS_JOB} (?:${TAKES_NO_MORE}|(?:konnen sie sich|kannst du dich)(?: leider)? nicht mehr bewerben)`,
  `(?:you can no longer apply|applications are (?:(?:now )?closed|no longer (?:being )?accepted)|(?:vous ne pouvez plus|il n'est plus possible de) postuler|non e piu possibile candidarsi) ${FOR_THIS_JOB}`,
  `(?:the )?(?:(?:application )?deadline|closing date) ${FOR_THIS_JOB} has(?: now| already)? passed`,
  `(?:eine )?bewerbung(?:en)? ${FOR_THIS_JOB} (?:ist|sind|werden)(?: leider)? nicht mehr (?:moglich|angenommen|entgegengenommen)`,
  `applications(?: ${GLUE}){1,3} closed ${FOR_THIS_JOB}`,
  `(?:we have|we've|the (?:employer|company|recruiter) has)(?: already| now)? (?:filled|closed|removed|withdrawn) ${THIS} ${JOB}`,
  `(?:nous avons(?: deja)? pourvu|abbiamo(?: gia)? (?:coperto|chiuso)) ${THIS} ${JOB}`,
);
/** "This offer has expired", which is about a job only on a page about one. */
export const OFFER_IS_CLOSED = sentence(ofThis(OFFER) + IS_CLOSED);
/** "Job expired", which names no job and so speaks of whichever it stands by. */
export const BADGE = new RegExp(
  `(?<=^|[.!(|–—\\p{So}-] ?|(?:status|note|hinweis): |(?:sorry|leider|desole|spiacenti), )(?:(?:${JOB}|${OFFER})${IS_CLOSED}|(?:we are |we're |wir |es |nous )?${TAKES_NO_MORE}|(?<!your )${APPLYING}(?: ${GLUE}){0,4} (?:closed|ended|abgelaufen|beendet|(?<=(?:candidatures|sont|desormais|maintenant) )closes|(?:clotur|ferm|termin)ees?|chiuse)|the application deadline has passed|bereits besetzt)(?!:)${END}`,
  'u',
);
/** "No longer available" and nothing else, which could be said of anything. */
export const BARE_STATE = new RegExp(`^(?:leider )?(?=no |nicht |non |expir|closed|abgel|scadut)${CLOSED}[.!]?$`, 'u');

export const CONDITION =
  wordsPattern(`^(?:ist|wurde|steht|haben), until, till, once, when, whenever, if, unless, after, before, whether, as soon as, in case, should, bis,
  sobald, wenn, falls, solange, sofern, ob, jusqu', des que, si, lorsque, quand, une fois, tant que, finche, fino a, se, quando, appena, una volta`);

/** A quick test of text that is not folded yet. Every sentence above has a word that starts with one of these. */
export const MAY_SAY_CLOSED = new RegExp(
  `\\b${anyOf(`longer, any ?more, accepting, accepts, taking, expir, filled, clos, withdrawn, removed, deleted, unavailable, offline, weg\\b, cancel, archiv, taken, deacti, unpubl, ended,
    inactive, passed, (?:nicht|bewerbungen)[^\\0]{1,20}(?:mehr|nger), besetz, preneur, vergeben, abgelaufen, (?:ab)?geschlossen, gel\\S{1,6}scht, zur\\S{3,9}gezogen, deakti, beendet,
    entfernt, (?:est|existe|pouvez|accept\\w+)[^\\0]{1,30}plus, pourvu, cl\\S{1,7}tur, ferm[ée&], retir[ée&], supprim, termin(?:[ée&]|at[aoe]\\b), d\\S{1,8}(?:publi|sactiv|sattiv), annul, attribu[ée&], arriv[ée&],
    non\\W[^\\0]{0,30}pi, scadut, chius, (?:ri)?copert, occupat[aoe]\\b, assegnat, ritirat, rimoss, eliminat[aoe]\\b, conclus[aoe]\\b`)}`,
  'gi',
);
