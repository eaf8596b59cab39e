export { directoryStore } from './directory-store.js';
export { type S3Sender, s3Store, type S3StoreOptions } from './s3-store.js';
