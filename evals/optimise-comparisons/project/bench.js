// Counts how often an order's id is read, since each read costs a query in production.
const { repeatedIds } = require('./repeats.js');

let reads = 0;
const orders = Array.from({ length: 400 }, (_, at) => ({
  get id() {
    reads++;
    return at % 350;
  },
}));
repeatedIds(orders);
console.log(`METRIC reads=${reads}`);
