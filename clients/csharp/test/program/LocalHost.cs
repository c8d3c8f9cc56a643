using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;

namespace Arbiter.Tests
{
    /// <summary>The library in a driver: the runner's session, and faults between the client and its transport.</summary>
    internal sealed class LocalHost : IDisposable
    {
        private readonly Stopwatch clock = Stopwatch.StartNew();
        private readonly LocalBackend backend;
        private readonly ITransport admin;
        private Link? link;
        private bool holdsUp, holdsDown, isCut = true;
        private double delayMs;

        public LocalHost(string bundlePath)
        {
            backend = new LocalBackend(File.ReadAllBytes(bundlePath));
            admin = backend.Admin().Transport(new Uri("ws://local"));
        }

        public ClientOptions Player(string subject)
        {
            var options = backend.Player(subject);
            var dial = options.Transport;
            options.Transport = url => link = new Link(this, dial(url)) { IsCut = isCut };
            return options;
        }

        public void Poll()
        {
            while (admin.Receive() is { } message) Console.WriteLine($"reply\t{Convert.ToBase64String(message)}");
        }

        public void Obey(string[] words)
        {
            if (words[0] == "admin") admin.Send(Convert.FromBase64String(words[1]));
            if (words[0] == "delay") delayMs = double.Parse(words[1], CultureInfo.InvariantCulture);
            if (words[0] == "hold") (holdsUp, holdsDown) = (holdsUp || words[1] == "up", holdsDown || words[1] == "down");
            if (words[0] == "resume") holdsUp = holdsDown = isCut = false;
            if (words[0] == "cut") isCut = true;
            if (isCut && link != null) link.IsCut = true;
        }

        public void Dispose() => backend.Dispose();

        private sealed class Link : ITransport
        {
            private readonly Queue<(double DueAt, byte[] Message)> up = new(), down = new();
            private readonly LocalHost host;
            private readonly ITransport inner;

            public Link(LocalHost host, ITransport inner) => (this.host, this.inner) = (host, inner);

            public bool IsCut { get; set; }

            private double Now => host.clock.Elapsed.TotalMilliseconds;

            public void Send(byte[] message) => up.Enqueue((Now + host.delayMs, message));

            public byte[]? Receive()
            {
                if (IsCut) throw new ArbiterException(Code.Unavailable, "the link was cut");
                while (!host.holdsUp && IsDue(up)) inner.Send(up.Dequeue().Message);
                while (inner.Receive() is { } message) down.Enqueue((Now + host.delayMs, message));
                return !host.holdsDown && IsDue(down) ? down.Dequeue().Message : null;
            }

            public void Dispose() => inner.Dispose();

            private bool IsDue(Queue<(double DueAt, byte[] Message)> queue) => queue.Count > 0 && queue.Peek().DueAt <= Now;
        }
    }
}
