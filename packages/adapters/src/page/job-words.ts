/** Words that a page about jobs has in its address or text. */
export const JOB_WORDS =
  /job|career|vacanc|vacature|position|opening|recruit|appl(?:y|ica)|hiring|karriere|(?<![a-z])stelle|bewerb|vakanz|emploi|carri[eè]re|postul|candida|recrut|lavor|posizion|empleo/i;

/** The path of a list of ads, by its last segment. */
export const LIST_PATH =
  /\/(?:[a-z]+[-_]){0,2}(?:jobs?|careers?|positions|openings|roles|vacancies|vacatures|opportunities|search(?:-results)?|karriere|stellen(?:angebote|markt|anzeigen|suche|boerse|portal)?|jobsuche|jobangebote|emplois?|offres(?:-?d?-?emplois?)?|carrieres?|postes(?:-vacants)?|lavora-con-noi|posizioni(?:-aperte)?|offerte(?:-di)?-lavoro)(?:\.\w{3,4})?\/?$/i;
