// What a sample imports as the reader's own Nest module.
export declare class AppModule {}
