import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { BRIDGE_NAME, type Bridge, CALL_CHANNEL, EVENTS_CHANNEL } from '../shared/api/wire.ts';

const bridge: Bridge<Parameters<typeof webUtils.getPathForFile>[0]> = {
  call: (call) => ipcRenderer.invoke(CALL_CHANNEL, call),
  onEvents(listener) {
    // The IPC event stays here: its `sender` would hand the page all of ipcRenderer.
    ipcRenderer.on(EVENTS_CHANNEL, (_event, events) => listener(events));
  },
  pathForFile: (file) => webUtils.getPathForFile(file),
};

contextBridge.exposeInMainWorld(BRIDGE_NAME, bridge);
