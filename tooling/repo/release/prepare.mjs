// npm runs this when the repository is installed by its git URL. npm knows no workspace protocol, so pnpm builds the
// four programs and lays them out under dist/, which is all that gets installed.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';

const { packageManager, dependencies, bin } = JSON.parse(readFileSync('package.json', 'utf8'));
const inCheckout = process.env.npm_config_user_agent?.startsWith('pnpm');
// npm prepares twice: after its own install, and again when it packs.
const prepared = Object.values(bin).every((file) => existsSync(file));

if (!inCheckout && !prepared) {
  // The outer npm's settings, such as --global or --prefix, are not meant for this build.
  const outer = /^npm_config_(global|location|(global_|local_)?prefix|user_agent|omit)$/;
  const env = Object.fromEntries(Object.entries({ ...process.env, CI: 'true' }).filter(([name]) => !outer.test(name)));
  const pnpm = (...args) => execFileSync('npx', ['-y', packageManager, ...args], { env, stdio: ['ignore', 2, 2] });
  rmSync('node_modules', { recursive: true, force: true });
  pnpm('install', '--frozen-lockfile', '--ignore-scripts');
  pnpm('build:js');
  // npm packs no symbolic link and hangs on hard ones, so the layout is flat and then copied.
  const staged = 'node_modules/.staged';
  pnpm(
    '--filter=@jobcache/release',
    'deploy',
    '--legacy',
    '--prod',
    '--ignore-scripts',
    '--config.node-linker=hoisted',
    staged,
  );
  cpSync(`${staged}/node_modules`, 'dist/node_modules', { recursive: true });
  // The native modules are the root manifest's own dependencies, which npm builds where they will run.
  for (const name of Object.keys(dependencies)) rmSync(`dist/node_modules/${name}`, { recursive: true });
}
