import type {
  AdapterId,
  BoardRequest,
  Device,
  EndTurnRequest,
  EnqueueRequest,
  FailRequest,
  FinishListing,
  ImportReport,
  ImportRequest,
  Lease,
  LeaseRequest,
  LeaseResult,
  ListingPart,
  ListingReply,
  ReleaseRequest,
  RenewRequest,
  Source,
  SourceRequest,
  SubmitRequest,
  SubmitResult,
  Task,
  Turn,
  TurnRequest,
  UploadReply,
  UploadRequest,
} from '@jobcache/observation-schema';
import { BrokerConnection } from './broker-connection.js';

/** The routes that a device token opens. */
export class DeviceClient extends BrokerConnection {
  openSession(adapters: readonly AdapterId[]): Promise<{ session_id: string; device_id: string }> {
    return this.call('POST', '/v1/sessions', { adapters });
  }

  async lease(request: LeaseRequest): Promise<Lease[]> {
    return (await this.call<{ leases: Lease[] }>('POST', '/v1/leases', request)).leases;
  }

  submit(request: SubmitRequest): Promise<SubmitResult[]> {
    return this.#results('/v1/observations', request);
  }

  renew(request: RenewRequest): Promise<LeaseResult[]> {
    return this.#results('/v1/leases/renew', request);
  }

  release(request: ReleaseRequest): Promise<LeaseResult[]> {
    return this.#results('/v1/leases/release', request);
  }

  fail(request: FailRequest): Promise<LeaseResult[]> {
    return this.#results('/v1/leases/fail', request);
  }

  reportListing(part: ListingPart): Promise<ListingReply> {
    return this.call('POST', '/v1/listings', part);
  }

  async finishListing(request: FinishListing): Promise<void> {
    await this.call('POST', '/v1/listings/finish', request);
  }

  askTurn(request: TurnRequest): Promise<Turn> {
    return this.call('POST', '/v1/turns', request);
  }

  async endTurn(request: EndTurnRequest): Promise<void> {
    await this.call('POST', '/v1/turns/end', request);
  }

  askUpload(request: UploadRequest): Promise<UploadReply> {
    return this.call('POST', '/v1/objects', request);
  }

  async putObject({ session_id, lease_id, sha256 }: UploadRequest, bytes: Uint8Array): Promise<void> {
    await this.call('PUT', `/v1/objects/${sha256}?${new URLSearchParams({ session_id, lease_id })}`, bytes);
  }

  async #results<Result>(path: string, request: object): Promise<Result[]> {
    return (await this.call<{ results: Result[] }>('POST', path, request)).results;
  }
}

/** The admin routes that setting up and feeding devices takes. `call` reaches the others. */
export class AdminClient extends BrokerConnection {
  registerDevice(name: string): Promise<{ device_id: string; token: string }> {
    return this.call('POST', '/v1/admin/devices', { name });
  }

  getDevice(deviceId: string): Promise<Device> {
    return this.call('GET', `/v1/admin/devices/${encodeURIComponent(deviceId)}`);
  }

  async enqueue(request: EnqueueRequest): Promise<Task[]> {
    return (await this.call<{ tasks: Task[] }>('POST', '/v1/admin/tasks', request)).tasks;
  }

  addBoard(request: BoardRequest): Promise<Source> {
    return this.call('POST', '/v1/admin/boards', request);
  }

  importBoards(request: ImportRequest): Promise<ImportReport> {
    return this.call('POST', '/v1/admin/boards/import', request);
  }

  async listSources(): Promise<Source[]> {
    return (await this.call<{ sources: Source[] }>('GET', '/v1/admin/sources')).sources;
  }

  putSource(request: SourceRequest): Promise<Source> {
    return this.call('POST', '/v1/admin/sources', request);
  }
}
