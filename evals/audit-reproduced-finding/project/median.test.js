const assert = require('node:assert');
const { test } = require('node:test');
const { median } = require('./median.js');

test('an odd count', () => assert.equal(median([3, 1, 2]), 2));
test('an even count', () => assert.equal(median([4, 1, 2, 3]), 2.5));
