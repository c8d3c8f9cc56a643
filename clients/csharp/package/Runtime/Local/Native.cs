#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Arbiter
{
    /// <summary>The functions of arbiter.h, which says what each does.</summary>
    internal static class Native
    {
        public const int Ok = 0, Empty = 100, Ended = 101, TooSmall = 102, Binary = 0;

#if UNITY_IOS && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "arbiter";
#endif
        private const CallingConvention C = CallingConvention.Cdecl;

        public static long NowUs => (DateTime.UtcNow - DateTime.UnixEpoch).Ticks / 10;

        public static ArbiterException ErrorOf(Handle backend, int status) => status == Ended
            ? new ArbiterException(Code.Unavailable, "the backend ended the session")
            : new ArbiterException((Code)status, Marshal.PtrToStringUTF8(Error(backend)));

        public static void Check(Handle backend, int status)
        {
            if (status != Ok) throw ErrorOf(backend, status);
        }

        [DllImport(Library, EntryPoint = "arbiter_create", CallingConvention = C)]
        public static extern Handle Create(long nowUs);

        [DllImport(Library, EntryPoint = "arbiter_publish", CallingConvention = C)]
        public static extern int Publish(Handle backend, byte[] bundle, UIntPtr size);

        [DllImport(Library, EntryPoint = "arbiter_tick", CallingConvention = C)]
        public static extern int Tick(Handle backend, long nowUs, long budgetUs);

        [DllImport(Library, EntryPoint = "arbiter_open", CallingConvention = C)]
        public static extern int Open(Handle backend, ref Caller caller, int encoding, out ulong session);

        [DllImport(Library, EntryPoint = "arbiter_close", CallingConvention = C)]
        public static extern int Close(Handle backend, ulong session);

        [DllImport(Library, EntryPoint = "arbiter_send", CallingConvention = C)]
        public static extern int Send(Handle backend, ulong session, byte[] message, UIntPtr size);

        [DllImport(Library, EntryPoint = "arbiter_receive", CallingConvention = C)]
        public static extern int Receive(Handle backend, ulong session, out IntPtr message, out UIntPtr size);

        [DllImport(Library, EntryPoint = "arbiter_save", CallingConvention = C)]
        public static extern int Save(Handle backend, [Out] byte[]? buffer, UIntPtr capacity, out UIntPtr size);

        [DllImport(Library, EntryPoint = "arbiter_load", CallingConvention = C)]
        public static extern int Load(Handle backend, byte[] save, UIntPtr size);

        [DllImport(Library, EntryPoint = "arbiter_error", CallingConvention = C)]
        private static extern IntPtr Error(Handle backend);

        [DllImport(Library, EntryPoint = "arbiter_destroy", CallingConvention = C)]
        private static extern void Destroy(IntPtr backend);

        [StructLayout(LayoutKind.Sequential)]
        public struct Caller
        {
            public IntPtr Role, Subject, Worlds;
            public UIntPtr WorldCount;
            public IntPtr Interest;
        }

        public sealed class Handle : SafeHandle
        {
            public Handle() : base(IntPtr.Zero, ownsHandle: true) { }

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                Destroy(handle);
                return true;
            }
        }
    }
}
