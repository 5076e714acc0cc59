import { expect, it } from 'vitest';
import { stemOf, stemsFor } from './stem.js';
import { foldedWords } from './text.js';

const finds = (asked: string, written: string): boolean =>
  stemsFor(foldedWords(asked).join(' ')).includes(stemOf(foldedWords(written).join(' ')));

it.each([
  'Entwickler Entwicklerin Entwicklerinnen Entwickler/in Entwickler/-in Entwickler:in Entwickler*innen EntwicklerIn',
  'Koch Köchin Köche Koechin',
  'Arzt Ärztin Ärzte Aerztinnen',
  'Experte Expertin Experten expert experts',
  'Spezialist Spezialistin Spezialisten',
  'Kaufmann Kauffrau Kaufleute Kauffrau/-mann',
  'Pflegefachfrau Pflegefachmann Pflegefachpersonen',
  'Lernende Lernender Lernende/r',
  'Ingenieur Ingenieurin Ingenieure ingénieure ingénieurs Ingénieur(e) ingénieur·e',
  'développeur développeuse développeurs développeuses développeur/euse',
  'directeur directrice directrices',
  'technicien technicienne techniciens techniciennes',
  'infirmier infirmière infirmières',
  'chef cheffe chefs Chefin',
  'chargé chargée chargés',
  'commercial commerciale commerciaux',
  'administratif administrative',
  'sviluppatore sviluppatrice sviluppatori sviluppatrici',
  'tecnico tecnica tecnici tecniche',
  'cuoco cuoca cuochi',
  'operaio operaia operai',
  'infermiere infermiera infermieri',
  'impiegato impiegata impiegati',
  'analista analisti analiste',
  'addetto addetta addetti addette',
  'segretario segretaria segretari segretarie',
  'dottore dottoressa dottori',
  'professore professoressa professori',
  'psicologo psicologa psicologi psicologhe',
  'apprenti apprentie apprentis apprenties',
  'hôte hôtesse hôtesses',
  'travail travaux',
  'attaché attachée',
  'Verantwortliche Verantwortlicher Verantwortlichen Verantwortliche/r Verantwortliche(r)',
  'technische technischer technisches Technische:r',
  'diplomierte diplomierter',
  'Bereich Bereiche',
  'Chefkoch Chefköche Chefköchin',
  'Mitarbeiter Mitarbeiterin Mitarbeitende Mitarbeitende/r',
  'Lehrer Lehrerin Lehrperson Lehrkräfte',
  'Pflegefachkraft Pflegefachfrau',
  'Hebamme Hebammen',
  'coach coaches',
  'app apps',
  'actor actress actresses',
  'host hostess',
  'chairman chairwoman chairperson chairmen',
  'secretary secretaries',
  'nurse nurses',
  'process processes',
  'waiter waitress waitresses',
  'salesman saleswoman salesmen',
  '.NET dotnet',
])('takes for one word: %s', (forms) => {
  const words = forms.split(' ');
  expect(
    words.flatMap((asked) => words.filter((written) => !finds(asked, written)).map((w) => `${asked} ${w}`)),
  ).toEqual([]);
});

it('finds analysis by its plural', () => expect(finds('analyses', 'analysis')).toBe(true));

it.each([
  'planer plan',
  'engineer engineering',
  'scala scale',
  'directrice director',
  'ios io',
  'news new',
  'leitender leiter',
  'java javascript',
  'c c#',
  'intern inter',
  '.net net',
])('keeps apart: %s', (pair) => expect(finds(...pair.split(' '))).toBe(false));
