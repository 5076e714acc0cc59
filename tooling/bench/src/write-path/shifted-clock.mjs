// Loaded into each thread of a real broker process, so that a benchmark can let days pass: each SIGURG adds one step.
import { getEnvironmentData, isMainThread, setEnvironmentData } from 'node:worker_threads';

if (isMainThread) setEnvironmentData('clock steps', new Int32Array(new SharedArrayBuffer(4)));
const steps = getEnvironmentData('clock steps');
const [shift, step] = [process.env.BENCH_CLOCK_SHIFT_MS, process.env.BENCH_CLOCK_STEP_MS].map(Number);
const realNow = Date.now;
Date.now = () => realNow() + shift + step * Atomics.load(steps, 0);
process.on('SIGURG', () => Atomics.add(steps, 0, 1));
