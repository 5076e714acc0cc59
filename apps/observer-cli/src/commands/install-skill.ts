import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const SKILL_FILES = ['SKILL.md', 'observer.sh'];

/** Copies the skill, with a note of where Node and this build are, which `observer.sh` reads. */
export function installSkillCommand(given: string): object {
  const folder = resolve(given);
  const own = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
  const files = SKILL_FILES.map((name) => [name, readFileSync(own(name), 'utf8')] as const);
  try {
    mkdirSync(folder, { recursive: true });
    for (const [name, text] of files) writeFileSync(join(folder, name), text);
    writeFileSync(join(folder, 'observer.installed'), `${process.execPath}\n${own('dist/main.js')}\n`);
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code;
    return { ok: false, error: `${folder} cannot be written (${cause}).`, code: 'skill_folder_unwritable' };
  }
  return { ok: true, folder };
}
