const FREE_FROM_CENTS = 5000;
const POSTAGE_CENTS = 490;

exports.postage = (basketCents) => (basketCents >= FREE_FROM_CENTS ? 0 : POSTAGE_CENTS);
