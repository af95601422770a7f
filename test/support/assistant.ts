import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished } from 'vitest';
import { CLI_PATH } from './cli.ts';

/** Starts an MCP server as an assistant's program does, with the SDK's own client. */
export async function connect({ command, args, env }) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command, args, env }));
  onTestFinished(() => client.close());
  async function call(name, args = {}) {
    const { content, isError } = await client.callTool({ name, arguments: args });
    return { isError, text: content[0].text };
  }
  async function answer(name, args) {
    const { isError, text } = await call(name, args);
    expect(isError, text).toBe(false);
    return JSON.parse(text);
  }
  return {
    client,
    call,
    answer,
    data: async (name, args) => (await answer(name, args)).untrusted,
    async refusal(name, args) {
      const { isError, text } = await call(name, args);
      expect(isError, text).toBe(true);
      return text;
    },
  };
}

export const assistant = (args: string[], env = {}) =>
  connect({
    command: process.execPath,
    args: [CLI_PATH, 'mcp', ...args],
    env: { SITELOUPE_HOME: process.env.SITELOUPE_HOME, ...env },
  });
