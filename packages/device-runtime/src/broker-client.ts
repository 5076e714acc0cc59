import type {
  AdapterId,
  Device,
  EnqueueRequest,
  FailRequest,
  Lease,
  LeaseRequest,
  LeaseResult,
  ReleaseRequest,
  RenewRequest,
  Source,
  SourceRequest,
  SubmitRequest,
  SubmitResult,
  Task,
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

  putSource(request: SourceRequest): Promise<Source> {
    return this.call('POST', '/v1/admin/sources', request);
  }
}
