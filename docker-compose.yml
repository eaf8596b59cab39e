# A RabbitMQ for development: amqp://guest:guest@localhost, with its management UI at http://localhost:15672.
# For the outbox, `docker compose --profile databases up` adds postgres://leveret:leveret@localhost/leveret and
# mysql://leveret:leveret@localhost/leveret.
services:
  rabbitmq:
    image: rabbitmq:4.2-management
    # A node files its data under its host's name.
    hostname: rabbitmq
    ports:
      - '127.0.0.1:${RABBITMQ_PORT:-5672}:5672'
      - '127.0.0.1:${RABBITMQ_MANAGEMENT_PORT:-15672}:15672'
    volumes:
      - data:/var/lib/rabbitmq
    healthcheck:
      # As root, an early check would create an Erlang cookie that the node cannot read.
      test: [CMD, gosu, rabbitmq, rabbitmq-diagnostics, --quiet, check_port_listener, '5672']
      interval: 5s
      timeout: 10s
      retries: 12
      start_period: 30s

  postgres:
    image: postgres:18
    profiles: [databases]
    environment:
      POSTGRES_USER: leveret
      POSTGRES_PASSWORD: leveret
    ports:
      - '127.0.0.1:${POSTGRES_PORT:-5432}:5432'

  mysql:
    image: mysql:8.4
    profiles: [databases]
    environment:
      MYSQL_DATABASE: leveret
      MYSQL_USER: leveret
      MYSQL_PASSWORD: leveret
      MYSQL_RANDOM_ROOT_PASSWORD: 'yes'
    ports:
      - '127.0.0.1:${MYSQL_PORT:-3306}:3306'

volumes:
  data:
