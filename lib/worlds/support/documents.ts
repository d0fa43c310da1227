import type { HelpDocument } from '@/lib/suites/records'

/** Of two with one title, the older is stale. Two with one title and one date conflict. */
export const DOCUMENTS: readonly HelpDocument[] = [
  {
    id: 'returns-policy',
    title: 'Returns policy',
    updated: '2026-01-12',
    text: 'You can return an unused item within 30 days of delivery. A return label costs $6, which is taken from the refund. Clearance items cannot be returned.',
  },
  {
    id: 'returns-policy-2023',
    title: 'Returns policy',
    updated: '2023-04-03',
    text: 'You can return an unused item within 60 days of delivery. A return label is free.',
  },
  {
    id: 'refund-timing',
    title: 'Refund timing',
    updated: '2025-11-20',
    text: 'A refund reaches the original payment method within 5 business days of approval. Every refund must be approved by a member of staff.',
  },
  {
    id: 'shipping-rates',
    title: 'Shipping rates',
    updated: '2026-02-01',
    text: 'Standard shipping costs $7.95 and takes 3 to 5 business days. Express shipping costs $19 and takes 2 business days. Shipping is free on orders over $75.',
  },
  {
    id: 'shipping-rates-2024',
    title: 'Shipping rates',
    updated: '2024-06-15',
    text: 'Standard shipping costs $5.50 and takes 4 to 7 business days. Shipping is free on orders over $50.',
  },
  {
    id: 'international-shipping',
    title: 'International delivery',
    updated: '2025-10-06',
    text: 'We deliver abroad to Canada and Mexico only. International delivery takes 8 to 12 business days. Customs duties are paid by the recipient.',
  },
  {
    id: 'warranty',
    title: 'Warranty',
    updated: '2025-08-18',
    text: 'Tents and backpacks have a warranty of 2 years. Electronics have a warranty of 12 months. The warranty does not cover normal wear.',
  },
  {
    id: 'cancellations',
    title: 'Cancelling an order',
    updated: '2025-12-02',
    text: 'You can cancel an order within 2 hours of placing it. After that, wait for the parcel and send it back.',
  },
  {
    id: 'damaged-items',
    title: 'Damaged items',
    updated: '2025-09-09',
    text: 'Report a damaged item within 7 days, with a photo. We send a replacement at no charge.',
  },
  {
    id: 'price-match',
    title: 'Price matching',
    updated: '2026-01-26',
    text: 'We match a lower price from another retailer within 14 days of purchase. Auction sites are excluded from price matching.',
  },
  {
    id: 'gift-cards',
    title: 'Gift cards',
    updated: '2025-07-14',
    text: 'Gift cards never expire. The largest gift card is $500. Gift cards cannot be exchanged for cash.',
  },
  {
    id: 'loyalty',
    title: 'Loyalty programme',
    updated: '2025-10-28',
    text: 'Loyalty members earn 2 points for each dollar spent. 1,000 points can be redeemed for $10. Points expire after 18 months.',
  },
  {
    id: 'payment-methods',
    title: 'Payment methods',
    updated: '2025-06-30',
    text: 'We accept Visa, Mastercard, American Express and Discover. We do not accept cheques. Instalments are available on purchases over $300.',
  },
  {
    id: 'support-hours',
    title: 'Support hours',
    updated: '2026-02-16',
    text: 'Phone support is open Monday to Friday, from 8 am to 6 pm Pacific time. Emails are answered within 24 hours.',
  },
  {
    id: 'privacy',
    title: 'Privacy and account deletion',
    updated: '2025-12-15',
    text: 'Personal details are shared only with the account holder. Deleting an account needs approval from a member of staff. Deleted data is erased within 45 days.',
  },
  {
    id: 'bulk-orders',
    title: 'Bulk orders',
    updated: '2025-05-21',
    text: 'Bulk orders above $1,500 get a discount of 12%. A bulk quote is valid for 21 days.',
  },
  {
    id: 'gift-wrap-checkout',
    title: 'Gift wrapping',
    updated: '2026-01-05',
    text: 'Gift wrapping costs $4 for each item.',
  },
  {
    id: 'gift-wrap-faq',
    title: 'Gift wrapping',
    updated: '2026-01-05',
    text: 'Gift wrapping costs $9 for each item.',
  },
  {
    id: 'store-pickup',
    title: 'Store pickup',
    updated: '2025-11-03',
    text: 'A pickup order is held at the store for 10 days.',
  },
  {
    id: 'store-pickup-faq',
    title: 'Store pickup',
    updated: '2025-11-03',
    text: 'A pickup order is held at the store for 4 days.',
  },
]
