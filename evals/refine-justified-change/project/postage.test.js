const assert = require('node:assert');
const { test } = require('node:test');
const { postage } = require('./postage.js');

test('a small basket pays postage', () => assert.equal(postage(1200), 490));
test('a basket of 50 euros ships free', () => assert.equal(postage(5000), 0));
