package dev.loam.storage.disk;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/**
 * The machine's own file system. No thread that uses it may be interrupted, since that closes the
 * channel and drops its lock.
 */
public final class RealDisk implements Disk {
  /** The JDK copies each transfer into native memory of the same size. */
  private static final int CHUNK = 1 << 20;

  /**
   * The files that this process has locked, by their identities. Closing any other descriptor of
   * one would drop its lock, as when one root of an estate reads another's state.
   */
  private static final Map<Object, FileChannel> LOCKED = new HashMap<>();

  private static final ReadWriteLock LOCKING = new ReentrantReadWriteLock();

  private record Open(FileChannel channel, Object identity) implements File {
    @Override
    public byte[] read() throws IOException {
      return Channels.newInputStream(channel.position(0)).readAllBytes();
    }

    @Override
    public void write(long position, byte[] bytes) throws IOException {
      for (int done = 0; done < bytes.length; ) {
        done +=
            channel.write(
                ByteBuffer.wrap(bytes, done, Math.min(CHUNK, bytes.length - done)),
                position + done);
      }
    }

    @Override
    public void truncate(long size) throws IOException {
      channel.truncate(size);
    }

    @Override
    public void sync() throws IOException {
      channel.force(false);
    }

    @Override
    public boolean tryLock() throws IOException {
      LOCKING.writeLock().lock();
      try {
        boolean taken = channel.tryLock() != null;
        if (taken) {
          LOCKED.put(identity, channel);
        }
        return taken;
      } catch (OverlappingFileLockException heldInThisProcess) {
        return false;
      } finally {
        LOCKING.writeLock().unlock();
      }
    }

    @Override
    public void close() throws IOException {
      LOCKING.writeLock().lock();
      try {
        LOCKED.remove(identity, channel);
        channel.close();
      } finally {
        LOCKING.writeLock().unlock();
      }
    }
  }

  @Override
  public File open(Path path) throws IOException {
    createFolder(requireNonNull(path.getParent()));
    return new Open(
        FileChannel.open(
            path,
            Set.of(StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE),
            ownerOnly()),
        requireNonNullElse(identity(path), path));
  }

  /** A file is only as durable as the entries of the folders above it. */
  private void createFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder) && folder.getParent() instanceof Path parent) {
      createFolder(parent);
      Files.createDirectories(folder);
      syncFolder(parent);
    }
  }

  @Override
  public byte @Nullable [] read(Path path) throws IOException {
    LOCKING.readLock().lock();
    try {
      if (LOCKED.isEmpty() || !(LOCKED.get(identity(path)) instanceof FileChannel held)) {
        return Files.readAllBytes(path);
      }
      ByteArrayOutputStream content = new ByteArrayOutputStream();
      for (ByteBuffer part = ByteBuffer.allocate(1 << 16);
          held.read(part.clear(), content.size()) > 0; ) {
        content.write(part.array(), 0, part.position());
      }
      return content.toByteArray();
    } catch (NoSuchFileException e) {
      return null;
    } finally {
      LOCKING.readLock().unlock();
    }
  }

  @Override
  public @Nullable Object identity(Path path) throws IOException {
    try {
      return requireNonNullElse(
          Files.readAttributes(path, BasicFileAttributes.class).fileKey(), path);
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  @Override
  public void rename(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void delete(Path path) throws IOException {
    Files.deleteIfExists(path);
  }

  @Override
  public void syncFolder(Path folder) throws IOException {
    try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
      channel.force(true);
    }
  }

  /** Writes a file that is no part of a state. It may be a device, so it is written in place. */
  public static void writePrivately(Path path, byte[] content) throws IOException {
    Set<StandardOpenOption> options =
        Set.of(
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE,
            StandardOpenOption.TRUNCATE_EXISTING);
    try (OutputStream out =
        Channels.newOutputStream(Files.newByteChannel(path, options, ownerOnly()))) {
      out.write(content);
    }
  }

  public static FileAttribute<?> ownerOnly() {
    return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));
  }
}
