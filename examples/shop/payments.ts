// Charges cards. It needs no database, because the bank ignores a second charge for one order.
import { type Logger, RabbitApplication } from 'leveret';
import { Charge, PaymentTaken, propagate, Refund } from './contracts.js';

export interface Bank {
  charge(tenant: string, orderId: string, cents: number): void | Promise<void>;
  refund(tenant: string, orderId: string): void | Promise<void>;
}

export async function startPayments(url: string | undefined, logger: Logger, bank: Bank) {
  const rabbit = new RabbitApplication({ url, logger, propagate, publishes: [PaymentTaken] });
  const tenant = () => String(rabbit.context.tenant);

  await rabbit.listen(
    { queue: { name: 'example.payments' }, message: Charge, retry: { delays: ['5s', '1m', '20m'] } },
    async ({ orderId, cents }) => {
      await bank.charge(tenant(), orderId, cents);
      await rabbit.template.publish(PaymentTaken, { orderId });
    },
  );
  await rabbit.listen({ queue: { name: 'example.refunds' }, message: Refund }, ({ orderId }) =>
    bank.refund(tenant(), orderId),
  );

  await rabbit.start();
  return { rabbit };
}
