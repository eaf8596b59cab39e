# yaml-language-server: $schema=../../config.schema.json
rabbitmq:
  url: ${RABBITMQ_URL}
  exchanges:
    - name: shop
      type: topic
  queues:
    - name: shop.unpaid
      message-ttl: 200ms
      dead-letter: { exchange: shop, key: order.expired }
      bindings: [{ exchange: shop, key: order.placed }]
    - name: shop.expired
      bindings: [{ exchange: shop, key: order.expired }]
  template:
    exchange: shop
    routing-key: order.placed
  listeners:
    expired:
      queue: shop.expired
      handler: Orders.cancel
      concurrency: 4
