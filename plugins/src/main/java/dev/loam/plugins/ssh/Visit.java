package dev.loam.plugins.ssh;

import com.jcraft.jsch.AgentProxyException;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Proxy;
import com.jcraft.jsch.ProxyHTTP;
import com.jcraft.jsch.ProxySOCKS5;
import com.jcraft.jsch.Session;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.run.Cancellation;
import java.io.IOException;
import java.net.UnknownHostException;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Connects to a machine, trying until the timeout since it may be booting, and does some work
 * there.
 */
public final class Visit {
  private static final int ATTEMPT_MILLISECONDS = 15_000;
  private static final int LONGEST_PAUSE_MILLISECONDS = 8_000;
  private static final int KEEP_ALIVE_MILLISECONDS = 10_000;
  private static final int MISSED_KEEP_ALIVES = 12;

  /** What to do once connected. */
  public interface Work {
    void run(RemoteMachine machine) throws IOException;
  }

  private final SshTarget target;
  private final Consumer<String> output;
  private final Deque<Session> sessions = new ConcurrentLinkedDeque<>();
  private final CompletableFuture<Boolean> connected = new CompletableFuture<>();
  private final CompletableFuture<Boolean> outcome = new CompletableFuture<>();
  private volatile String lastProblem = "it did not answer";

  private Visit(SshTarget target, Consumer<String> output) {
    this.target = target;
    this.output = output;
  }

  /** Throws a {@link DiagnosticException} on failure. */
  public static void make(
      SshTarget target, Consumer<String> output, Cancellation cancellation, Work work) {
    new Visit(target, output).supervise(cancellation, work);
  }

  /**
   * The library blocks in ways that nothing can cut short, so it gets a thread that this one can
   * leave behind.
   */
  private void supervise(Cancellation cancellation, Work work) {
    Thread worker = Thread.ofPlatform().daemon().name("ssh").unstarted(() -> attend(work));
    try (var _ =
        cancellation.onRequest(() ->
            fail(
                "The provisioner was interrupted",
                "loam was asked to stop before it had finished on " + target.login() + "."))) {
      if (!cancellation.isRequested()) {
        worker.start();
      }
      if (!connected
          .completeOnTimeout(false, target.timeout().toMillis(), TimeUnit.MILLISECONDS)
          .join()) {
        fail(
            "Cannot connect to " + target.login(),
            "loam tried for %d seconds, and the last problem was: %s. If the machine needs longer to start, raise the connection's \"timeout\"."
                .formatted(target.timeout().toSeconds(), lastProblem));
      }
      outcome.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      worker.interrupt();
      disconnect();
    }
  }

  private void attend(Work work) {
    try {
      RemoteMachine machine = connect();
      if (connected.complete(true)) {
        output.accept("Connected!");
        work.run(machine);
        outcome.complete(true);
      }
    } catch (IOException | JSchException | AgentProxyException | InterruptedException e) {
      fail("The provisioner failed on " + target.login(), e.getMessage() + ".");
    } catch (RuntimeException | Error e) {
      outcome.completeExceptionally(e);
      connected.complete(false);
    } finally {
      disconnect();
    }
  }

  private RemoteMachine connect() throws JSchException, AgentProxyException, InterruptedException {
    Credentials host = new Credentials(target.login(), target);
    Credentials bastion =
        target.bastion() == null ? null : new Credentials(target.bastion(), target);
    output.accept(
        "Connecting to "
            + target.login()
            + (bastion == null ? "" : " through " + target.bastion())
            + " over SSH...");
    for (int pause = 250; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLISECONDS)) {
      String place = bastion == null ? "" : "at the bastion, ";
      try {
        Proxy route = bastion == null ? proxy() : new Tunnel(open(bastion, proxy()));
        place = "";
        Session session = open(host, route);
        return new RemoteMachine(session, target.windows(), host.forwardAgent(session));
      } catch (JSchException e) {
        disconnect();
        if (outcome.isDone()) {
          throw e;
        }
        String problem =
            place + (e.getCause() instanceof IOException cause ? describe(cause) : e.getMessage());
        if (!problem.equals(lastProblem)) {
          output.accept("Not connected yet: " + problem);
        }
        lastProblem = problem;
        Thread.sleep(pause);
      }
    }
  }

  private static String describe(IOException failure) {
    return failure instanceof UnknownHostException
        ? "no host is called " + failure.getMessage()
        : String.valueOf(failure.getMessage());
  }

  private Session open(Credentials credentials, @Nullable Proxy route) throws JSchException {
    Session session = credentials.session();
    sessions.push(session);
    session.setProxy(route);
    session.connect(ATTEMPT_MILLISECONDS);
    session.setServerAliveInterval(KEEP_ALIVE_MILLISECONDS);
    session.setServerAliveCountMax(MISSED_KEEP_ALIVES);
    return session;
  }

  private @Nullable Proxy proxy() {
    SshTarget.Proxy settings = target.proxy();
    if (settings == null) {
      return null;
    }
    if (settings.socks()) {
      ProxySOCKS5 proxy = new ProxySOCKS5(settings.host(), settings.port());
      if (!settings.user().isEmpty()) {
        proxy.setUserPasswd(settings.user(), settings.password());
      }
      return proxy;
    }
    ProxyHTTP proxy = new ProxyHTTP(settings.host(), settings.port());
    if (!settings.user().isEmpty()) {
      proxy.setUserPasswd(settings.user(), settings.password());
    }
    return proxy;
  }

  private void fail(String summary, String detail) {
    outcome.completeExceptionally(new DiagnosticException(summary, detail));
    connected.complete(false);
  }

  private void disconnect() {
    for (Session session = sessions.poll(); session != null; session = sessions.poll()) {
      session.disconnect();
    }
  }
}
