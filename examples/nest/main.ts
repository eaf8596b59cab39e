// A Nest service. Try: curl -X POST localhost:3000/orders/1
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import {
  Controller,
  Get,
  HttpCode,
  Injectable,
  Module,
  Param,
  Post,
  ServiceUnavailableException,
} from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import type { NextFunction, Request, Response } from 'express';
import { Exchange, PublishError, Queue, RabbitApplication, RabbitListener, RabbitTemplate } from 'leveret';
import { RabbitModule } from 'leveret/nestjs';

@Injectable()
@Exchange({ name: 'example.shop', type: 'topic' })
@Queue({ name: 'example.charges', bindings: [{ exchange: 'example.shop', key: 'order.placed' }] })
class Billing {
  @RabbitListener({ queue: 'example.charges', type: String, concurrency: 5 })
  async charge(id: string) {
    await setTimeout(50);
    console.log(`Charged order ${id}`);
  }
}

@Controller()
class ShopController {
  constructor(
    private readonly template: RabbitTemplate,
    private readonly rabbit: RabbitApplication,
  ) {}

  @Post('orders/:id')
  @HttpCode(202)
  async place(@Param('id') id: string) {
    try {
      return await this.template.convertAndSend('example.shop', 'order.placed', id, { timeout: '2s' });
    } catch (error) {
      throw error instanceof PublishError ? new ServiceUnavailableException({ outcome: error.outcome }) : error;
    }
  }

  @Get('health')
  health() {
    const { status } = this.rabbit.health();
    if (status !== 'up') throw new ServiceUnavailableException({ status });
    return { status };
  }
}

@Module({
  imports: [RabbitModule.forRoot({ url: process.env.RABBITMQ_URL })],
  controllers: [ShopController],
  providers: [Billing],
})
class ShopModule {}

const app = await NestFactory.create<NestExpressApplication>(ShopModule);
const server = app.getHttpServer();
app.use((_request: Request, response: Response, next: NextFunction) => {
  // A closing server waits for its connections, and a busy client would keep its connection open forever.
  response.once('close', () => server.listening || server.closeIdleConnections());
  next();
});
await app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1');
const signalled = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
console.log(`Listening on ${await app.getUrl()}`);

// app.enableShutdownHooks() also closes the application, and then ends the process with the signal.
await signalled;
await app.close();
