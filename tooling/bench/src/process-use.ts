// What a process has used so far, as Linux tells it.
import type { ChildProcess } from 'node:child_process';
import { readFileSync } from 'node:fs';

const TICKS_PER_SECOND = 100;

type Process = Pick<ChildProcess, 'pid'> | undefined;

const proc = (child: Process, file: string): string => readFileSync(`/proc/${child?.pid}/${file}`, 'utf8');

function secondsAt(child: Process, field: number): number {
  const [user, system] = proc(child, 'stat').split(') ')[1]?.split(' ').slice(field) ?? [];
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

export function cpuSecondsOf(child: Process): number {
  return secondsAt(child, 11);
}

/** Of this process's children that have ended. */
export function childrenCpuSeconds(): number {
  return secondsAt(process, 13);
}

export function peakMegabytesOf(child: ChildProcess | undefined): number {
  return (Number(/VmHWM:\s*(\d+)/.exec(proc(child, 'status'))?.[1]) * 1024) / 1e6;
}
