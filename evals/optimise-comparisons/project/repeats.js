/** The ids that more than one order has, each once, in the order of their second appearance. */
exports.repeatedIds = (orders) => {
  const repeated = [];
  for (let at = 0; at < orders.length; at++) {
    const earlier = orders.slice(0, at).filter((order) => order.id === orders[at].id);
    if (earlier.length === 1) repeated.push(orders[at].id);
  }
  return repeated;
};
