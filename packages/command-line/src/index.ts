export { printable } from './printable.js';
export { runProgram } from './run-program.js';
export { wholeNumber } from './whole-number.js';
