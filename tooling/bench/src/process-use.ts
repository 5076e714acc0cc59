// What a process has used so far, as Linux tells it.
import type { ChildProcess } from 'node:child_process';
import { readFileSync } from 'node:fs';

const TICKS_PER_SECOND = 100;

const proc = (child: ChildProcess | undefined, file: string): string =>
  readFileSync(`/proc/${child?.pid}/${file}`, 'utf8');

export function cpuSecondsOf(child: ChildProcess | undefined): number {
  const [user, system] = proc(child, 'stat').split(') ')[1]?.split(' ').slice(11) ?? [];
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

export function peakMegabytesOf(child: ChildProcess | undefined): number {
  return (Number(/VmHWM:\s*(\d+)/.exec(proc(child, 'status'))?.[1]) * 1024) / 1e6;
}
