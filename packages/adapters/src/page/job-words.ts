/** Words that a page about jobs has in its address or text. */
export const JOB_WORDS =
  /job|career|vacanc|vacature|position|opening|recruit|appl(?:y|ica)|hiring|karriere|(?<![a-z])stelle|bewerb|vakanz|emploi|carri[eè]re|postul|candida|recrut|lavor|posizion|empleo/i;

/** The path of a list of ads, by its last segment. */
export const LIST_PATH =
  /\/(?:[a-z]+[-_]){0,2}(?:jobs?|careers?|positions|openings|roles|vacancies|vacatures|opportunities|search(?:-results)?|karriere|stellen(?:angebote|markt|anzeigen|suche|boerse|portal)?|jobsuche|jobangebote|emplois?|offres(?:-?d?-?emplois?)?|carrieres?|postes(?:-vacants)?|lavora-con-noi|posizioni(?:-aperte)?|offerte(?:-di)?-lavoro)(?:\.\w{3,4})?\/?$/i;

/** The heading, folded, of a section that shows other ads. */
export const OTHER_ADS =
  /^(?:(?:similar|related|other|more|recommended|recently \w+|ahnliche|weitere|andere|autres|altr[ei]) (?:\w+ )?(?:jobs?|positions|roles|openings|vacancies|opportunities|stellen\w*|angebote|offres|postes|emplois|offerte|annunci|posizioni)|you (?:may|might) also|people also|(?:offres|postes) similaires|(?:offerte|annunci) simili|das konnte (?:sie|dich) auch)\b/;
