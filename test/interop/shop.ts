import { IsInt } from 'class-validator';
import { MessageType } from 'leveret';

export const NO_ENCODING = { contentEncoding: undefined };
export const work = { name: 'work' };
export const replies = { name: 'replies' };

@MessageType('order', 'com.example.Order')
export class Order {
  @IsInt() quantity!: number;
}

@MessageType('refund')
export class Refund {}

export const order = (quantity: number) => Object.assign(new Order(), { quantity });
