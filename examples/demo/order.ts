import { IsInt, IsNotEmpty, IsUUID, Min } from 'class-validator';

export class Order {
  @IsUUID() id!: string;
  @IsNotEmpty() item!: string;
  @IsInt() @Min(1) quantity!: number;
}
