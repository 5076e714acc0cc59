// Names that the gazetteer lacks. Each line is a country, the gazetteer's name, and then the other names.

const rowsOf = (table: string): string[][] =>
  table
    .trim()
    .split(/\s*[\n;]\s*/)
    .map((line) => line.split('|'));

export const CITY_NAMES = rowsOf(`
CH|Zürich|Zurigo; CH|Genève|Genf|Geneva|Ginevra; CH|Basel|Bâle|Basilea|Basle; CH|Bern|Berne|Berna
CH|Luzern|Lucerne|Lucerna; CH|Lausanne|Losanna; CH|Sankt Gallen|Saint-Gall|San Gallo; CH|Fribourg|Freiburg|Friburgo
CH|Neuchâtel|Neuenburg; CH|Sitten|Sion; CH|Chur|Coire|Coira; CH|Thun|Thoune; CH|Zug|Zoug|Zugo; CH|Solothurn|Soleure
CH|Schaffhausen|Schaffhouse|Sciaffusa; CH|Winterthur|Winterthour; CH|Delémont|Delsberg; CH|Yverdon-les-Bains|Yverdon
DE|Munich|München|Monaco di Baviera; DE|Köln|Cologne|Colonia; DE|Frankfurt am Main|Frankfurt|Francfort|Francoforte
DE|Nürnberg|Nuremberg|Norimberga; DE|Hannover|Hanover|Hanovre; DE|Hamburg|Hambourg|Amburgo; DE|Berlin|Berlino
DE|Stuttgart|Stoccarda; DE|Aachen|Aix-la-Chapelle; DE|Freiburg|Freiburg im Breisgau; DE|Konstanz|Constance
AT|Vienna|Wien|Vienne; FR|Paris|Parigi; FR|Lyon|Lione; FR|Marseille|Marsiglia; FR|Strasbourg|Strassburg; FR|Nice|Nizza
IT|Rome|Roma|Rom; IT|Milan|Milano|Mailand; IT|Turin|Torino; IT|Naples|Napoli|Neapel; IT|Florence|Firenze|Florenz
IT|Venice|Venezia|Venedig|Venise; IT|Genoa|Genova|Genua|Gênes; IT|Bolzano|Bozen; IT|Padova|Padua
GB|London|Londres|Londra; BE|Brussels|Bruxelles|Brussel|Brüssel; BE|Antwerpen|Antwerp|Anvers; BE|Gent|Ghent|Gand
NL|The Hague|Den Haag|La Haye; LU|Luxembourg|Luxemburg|Lussemburgo; PT|Lisbon|Lisboa|Lissabon|Lisbonne
ES|Sevilla|Seville; ES|Barcelona|Barcelone; DK|Copenhagen|København|Kopenhagen|Copenhague; SE|Göteborg|Gothenburg
CZ|Prague|Praha|Prag; PL|Warsaw|Warszawa|Warschau|Varsovie; PL|Kraków|Cracow|Krakau; PL|Wrocław|Breslau
RO|Bucharest|București|Bukarest; RS|Belgrade|Beograd|Belgrad; GR|Athens|Athen|Athènes; UA|Kyiv|Kiev|Kiew
RU|Moscow|Moskau|Moscou; IL|Tel Aviv|Tel Aviv-Yafo; IN|Bengaluru|Bangalore; IN|Mumbai|Bombay; IN|Gurgaon|Gurugram
CN|Beijing|Peking|Pékin; JP|Tokyo|Tokio; SG|Singapore|Singapur|Singapour; VN|Ho Chi Minh City|Saigon
MX|Mexico City|Ciudad de México; CA|Québec|Quebec City; US|New York City|New York|NYC; US|San Francisco|SF
US|Los Angeles|LA; US|Washington, D.C.|Washington|Washington DC`);

/** A country, or a country and a region's postal abbreviation, and then its names. */
export const AREA_NAMES = rowsOf(`
GB|UK|U.K.|Great Britain|Britain|Grossbritannien; US|USA|U.S.|U.S.A.|United States of America; AE|UAE
NL|Holland|The Netherlands; CZ|Czech Republic; TR|Turkey; KR|Korea; HK|Hong Kong
GB-ENG|England; GB-SCT|Scotland; GB-WLS|Wales; GB-NIR|Northern Ireland
CH-AG|Aargau|Argovie; CH-AI|Appenzell Innerrhoden; CH-AR|Appenzell Ausserrhoden; CH-BE|Bern|Berne
CH-BL|Basel-Landschaft|Baselland; CH-BS|Basel-Stadt; CH-FR|Fribourg|Freiburg; CH-GE|Genève|Genf|Geneva; CH-GL|Glarus
CH-GR|Graubünden|Grisons|Grigioni; CH-JU|Jura; CH-LU|Luzern|Lucerne; CH-NE|Neuchâtel; CH-NW|Nidwalden; CH-OW|Obwalden
CH-SG|St. Gallen; CH-SH|Schaffhausen; CH-SO|Solothurn; CH-SZ|Schwyz; CH-TG|Thurgau; CH-TI|Ticino|Tessin; CH-UR|Uri
CH-VD|Vaud|Waadt; CH-VS|Valais|Wallis; CH-ZG|Zug; CH-ZH|Zürich
CA-AB|Alberta; CA-BC|British Columbia; CA-MB|Manitoba; CA-NB|New Brunswick; CA-NL|Newfoundland; CA-NS|Nova Scotia
CA-NT|Northwest Territories; CA-NU|Nunavut; CA-ON|Ontario; CA-PE|Prince Edward Island; CA-QC|Quebec
CA-SK|Saskatchewan; CA-YT|Yukon
US-AL|Alabama; US-AK|Alaska; US-AZ|Arizona; US-AR|Arkansas; US-CA|California; US-CO|Colorado; US-CT|Connecticut
US-DE|Delaware; US-DC|District of Columbia; US-FL|Florida; US-GA|Georgia; US-HI|Hawaii; US-ID|Idaho; US-IL|Illinois
US-IN|Indiana; US-IA|Iowa; US-KS|Kansas; US-KY|Kentucky; US-LA|Louisiana; US-ME|Maine; US-MD|Maryland
US-MA|Massachusetts; US-MI|Michigan; US-MN|Minnesota; US-MS|Mississippi; US-MO|Missouri; US-MT|Montana; US-NE|Nebraska
US-NV|Nevada; US-NH|New Hampshire; US-NJ|New Jersey; US-NM|New Mexico; US-NY|New York; US-NC|North Carolina
US-ND|North Dakota; US-OH|Ohio; US-OK|Oklahoma; US-OR|Oregon; US-PA|Pennsylvania; US-RI|Rhode Island
US-SC|South Carolina; US-SD|South Dakota; US-TN|Tennessee; US-TX|Texas; US-UT|Utah; US-VT|Vermont; US-VA|Virginia
US-WA|Washington; US-WV|West Virginia; US-WI|Wisconsin; US-WY|Wyoming`);

/** GeoNames numbers Canada's provinces, from 1. */
export const CANADIAN_REGIONS = 'AB BC MB NB NL - NS ON PE QC SK YT NT NU'.split(' ');

export const FOUR_DIGIT_POSTCODES = new Set('CH AT LI BE NL LU DK NO HU SI BG AU NZ ZA'.split(' '));

/** How Swiss postal codes start, and a town in the middle of that district. The last one that fits counts. */
export const SWISS_DISTRICTS = rowsOf(`
10|Lausanne; 11|Morges; 12|Genève; 13|Orbe; 14|Yverdon; 15|Payerne; 16|Bulle; 17|Fribourg; 18|Montreux; 19|Sion
20|Neuchâtel; 21|Couvet; 22|Cernier; 23|La Chaux-de-Fonds; 24|Le Locle; 25|Biel; 26|Saint-Imier; 27|Tavannes
28|Delémont; 29|Porrentruy; 30|Bern; 31|Belp; 32|Aarberg; 33|Hindelbank; 34|Burgdorf; 35|Langnau; 36|Thun; 37|Frutigen
38|Interlaken; 39|Visp; 40|Basel; 41|Basel; 42|Laufen; 43|Rheinfelden; 44|Sissach; 45|Solothurn; 46|Olten; 47|Balsthal
48|Zofingen; 49|Langenthal; 50|Aarau; 51|Lenzburg; 52|Windisch; 53|Klingnau; 54|Baden; 55|Mellingen; 56|Villmergen
57|Unterkulm; 60|Luzern; 61|Wolhusen; 62|Sursee; 63|Zug; 64|Schwyz; 65|Bellinzona; 66|Locarno; 67|Biasca; 68|Mendrisio
69|Lugano; 70|Chur; 71|Ilanz; 72|Schiers; 73|Bad Ragaz; 74|Thusis; 75|Samedan; 77|Poschiavo; 80|Zürich; 81|Regensdorf
82|Schaffhausen; 83|Effretikon; 84|Winterthur; 85|Weinfelden; 86|Wetzikon; 87|Uznach; 88|Wädenswil; 89|Birmensdorf
90|Sankt Gallen; 91|Herisau; 92|Gossau; 93|Arbon; 94|Altstätten; 95|Wil; 96|Wattwil
637|Stans; 638|Stans; 639|Stans; 887|Näfels; 888|Walenstadt; 889|Walenstadt; 947|Grabs; 948|Grabs; 949|Grabs`);

/** Words that say a region is meant, where it has a town's name. */
export const CANTON = new Set('kanton canton cantone state province'.split(' '));
/** Words with which a search for a place still means that place. */
export const AROUND = new Set('raum grossraum region stadt greater area metro of de di umgebung'.split(' '));

/** Words around a place's name that are no place, though a village somewhere may be called so. */
export const FILLERS = new Set(
  `raum grossraum region stadt kanton canton greater area metro city town of in im bei near nahe umgebung standort
  office buro home homeoffice remote hybrid onsite on site hq headquarter headquarters flughafen airport campus
  central north south east west center centre downtown various multiple locations global worldwide anywhere europe
  asia africa america`.split(/\s+/),
);

export const STREET_WORD =
  /(?:strasse|gasse|weg|platz|allee)$|^(?:str|rue|route|chemin|avenue|av|ave|boulevard|blvd|via|viale|piazza|street|road)$/;
