#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Arbiter
{
    /// <summary>One session of the library.</summary>
    internal sealed class LocalTransport : ITransport
    {
        private readonly Native.Handle backend;
        private readonly ulong session;
        private ArbiterException? ended;
        // Each Poll reads until there is nothing. It ticks once, at its start, so that it ends whatever its listeners send.
        private bool isReading;

        public LocalTransport(Native.Handle backend, string role, string subject, string[] worlds, string? interest)
        {
            this.backend = backend;
            if (backend.IsClosed) return;
            var texts = new List<IntPtr>();
            IntPtr TextOf(string? text)
            {
                texts.Add(Marshal.StringToCoTaskMemUTF8(text));
                return texts[^1];
            }
            var pinned = GCHandle.Alloc(worlds.Select(TextOf).ToArray(), GCHandleType.Pinned);
            var caller = new Native.Caller { Role = TextOf(role), Subject = TextOf(subject), Worlds = pinned.AddrOfPinnedObject(), WorldCount = (UIntPtr)worlds.Length, Interest = TextOf(interest) };
            Note(Native.Open(backend, ref caller, Native.Binary, out session));
            pinned.Free();
            texts.ForEach(Marshal.FreeCoTaskMem);
        }

        public void Send(byte[] message)
        {
            if (ended == null && !backend.IsClosed) Note(Native.Send(backend, session, message, (UIntPtr)message.Length));
        }

        public byte[]? Receive()
        {
            if (backend.IsClosed) throw new ArbiterException(Code.FailedPrecondition, "the backend has been disposed");
            if (!isReading) Note(Native.Tick(backend, Native.NowUs, 0));
            isReading = Note(Native.Receive(backend, session, out var bytes, out var size));
            if (!isReading) return ended == null ? null : throw ended;
            var message = new byte[(int)size];
            Marshal.Copy(bytes, message, 0, message.Length);
            return message;
        }

        public void Dispose()
        {
            ended ??= new ArbiterException(Code.Unavailable, "the session was closed");
            if (!backend.IsClosed) _ = Native.Close(backend, session);
        }

        private bool Note(int status)
        {
            if (status != Native.Ok && status != Native.Empty) ended ??= Native.ErrorOf(backend, status);
            return status == Native.Ok;
        }
    }
}
