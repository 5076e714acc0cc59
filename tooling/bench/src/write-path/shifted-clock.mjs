// Loaded into a real broker process, so that a benchmark can let days pass: each SIGURG adds one step.
const realNow = Date.now;
let shift = Number(process.env.BENCH_CLOCK_SHIFT_MS);
Date.now = () => realNow() + shift;
process.on('SIGURG', () => {
  shift += Number(process.env.BENCH_CLOCK_STEP_MS);
});
