#!/usr/bin/env node
const { median } = require('./median.js');

const numbers = process.argv.slice(2).map(Number);
if (numbers.length === 0 || numbers.some(Number.isNaN)) {
  console.error('Usage: tally NUMBER...');
  process.exit(process.argv[2] === '--help' ? 0 : 2);
}
console.log(median(numbers));
