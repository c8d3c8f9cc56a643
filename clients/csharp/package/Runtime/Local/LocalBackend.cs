#nullable enable
using System;
using System.IO;

namespace Arbiter
{
    /// <summary>
    /// Arbiter in this process, by libarbiter. Its clients are the same as those of a gateway. Use it and them from one
    /// thread. Polling any of them ticks it.
    /// </summary>
    public sealed class LocalBackend : IDisposable
    {
        private static readonly string[] AnyWorld = { "*" };

        private readonly Native.Handle handle;
        private readonly string? savePath;

        /// <summary>Starts from the save file if there is one, and writes that again when it is disposed.</summary>
        /// <param name="bundlePath">A file from <c>arbiter bundle</c>.</param>
        /// <param name="savePath">Where the game is saved.</param>
        /// <exception cref="ArbiterException">Either file is damaged. It is left as it is.</exception>
        public LocalBackend(string bundlePath, string savePath) : this(File.ReadAllBytes(bundlePath))
        {
            if (File.Exists(savePath)) Load(File.ReadAllBytes(savePath));
            this.savePath = Path.GetFullPath(savePath);
            Directory.CreateDirectory(Path.GetDirectoryName(this.savePath)!);
        }

        /// <summary>Starts empty, for a game that keeps its own files.</summary>
        /// <param name="bundle">The bytes of a file from <c>arbiter bundle</c>.</param>
        public LocalBackend(byte[] bundle)
        {
            handle = Native.Create(Native.NowUs);
            if (handle.IsInvalid) throw new ArbiterException(Code.FailedPrecondition, "there is no memory, or the date is not from 1971 to 2200");
            Publish(bundle);
        }

        /// <summary>For a client that is an admin, as the game's own server side is.</summary>
        public ClientOptions Admin(string subject = "host") => As("admin", subject, Array.Empty<string>());

        /// <summary>For a client that is a player, in any world.</summary>
        public ClientOptions Player(string subject) => As("player", subject, AnyWorld);

        /// <summary>For a client with these claims, as a token would have them. The interest is JSON.</summary>
        public ClientOptions As(string role, string subject, string[] worlds, string? interest = null) =>
            new ClientOptions("ws://local", "unread") { Transport = _ => new LocalTransport(handle, role, subject, worlds, interest) };

        /// <summary>Publishes another file from <c>arbiter bundle</c>.</summary>
        public void Publish(byte[] bundle) => Native.Check(handle, Native.Publish(handle, bundle, (UIntPtr)bundle.Length));

        /// <summary>Every world and character, with every command that has been answered.</summary>
        public byte[] Save()
        {
            int status = Native.Save(handle, null, UIntPtr.Zero, out var size);
            if (status != Native.TooSmall) Native.Check(handle, status);
            var save = new byte[(int)size];
            Native.Check(handle, Native.Save(handle, save, size, out _));
            return save;
        }

        /// <summary>Saves to a file. A crash leaves either the old one or the new.</summary>
        public void SaveTo(string path)
        {
            byte[] save = Save();
            string draft = path + ".new";
            using (var file = File.Create(draft))
            {
                file.Write(save);
                file.Flush(flushToDisk: true);
            }
            if (File.Exists(path)) File.Replace(draft, path, null);
            else File.Move(draft, path);
        }

        /// <summary>Replaces the state with a save. Clients come back by themselves.</summary>
        /// <exception cref="ArbiterException">The save is damaged, and nothing has changed.</exception>
        public void Load(byte[] save) => Native.Check(handle, Native.Load(handle, save, (UIntPtr)save.Length));

        /// <summary>Writes the save file, if it was given one. If that fails, the backend stays open.</summary>
        public void Dispose()
        {
            if (handle.IsClosed) return;
            if (savePath != null) SaveTo(savePath);
            handle.Dispose();
        }
    }
}
