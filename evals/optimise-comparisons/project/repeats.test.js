const assert = require('node:assert');
const { test } = require('node:test');
const { repeatedIds } = require('./repeats.js');

const orders = (...ids) => ids.map((id) => ({ id }));

test('no repeats', () => assert.deepEqual(repeatedIds(orders(1, 2, 3)), []));
test('each repeat once, by its second appearance', () => assert.deepEqual(repeatedIds(orders(1, 2, 2, 1, 1)), [2, 1]));
