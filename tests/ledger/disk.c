/* Loaded with LD_PRELOAD, this stands between a program and every file under $DISK_ROOT.
 *
 * With $DISK_LOG, each sync is noted in $DISK_LOG/log with what it made safe: a file's bytes, or
 * a folder's names. disk.py works out from that what a power cut at any moment would leave.
 *
 * While `disk_errno` (at first $DISK_ERRNO) is ENOSPC the disk is full; while EROFS, read-only.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define FAIL_IF(condition) if (condition) return errno = disk_errno, -1

volatile int disk_errno;
static const char *root, *log_folder;

__attribute__((constructor)) static void start(void) {
    root = getenv("DISK_ROOT");
    log_folder = getenv("DISK_LOG");
    disk_errno = getenv("DISK_ERRNO") ? atoi(getenv("DISK_ERRNO")) : 0;
}

static int ours(const char *path) { return root && !strncmp(path, root, strlen(root)); }

static int ours_fd(int fd) {
    char link[40], path[PATH_MAX] = "";
    sprintf(link, "/proc/self/fd/%d", fd);
    return readlink(link, path, sizeof path - 1) > 0 && ours(path);
}

/* Files under the root are never closed here: that would drop SQLite's locks, and let an inode's
 * number be used again. */
static void note_sync(int fd) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static int count;
    char path[PATH_MAX];
    struct stat synced, child;
    if (!log_folder || !ours_fd(fd) || fstat(fd, &synced)) return;
    pthread_mutex_lock(&lock);
    sprintf(path, "/proc/self/fd/%d", fd);
    int from = open(path, O_RDONLY);
    sprintf(path, "%s/%d", log_folder, ++count);
    int copy = open(path, O_WRONLY | O_CREAT, 0600);
    if (S_ISDIR(synced.st_mode)) {
        DIR *folder = fdopendir(from);
        for (struct dirent *each; (each = readdir(folder));)
            if (!fstat(openat(from, each->d_name, O_PATH), &child))
                dprintf(copy, "%lu %d %s\n", child.st_ino, S_ISDIR(child.st_mode), each->d_name);
    } else {
        while (sendfile(copy, from, NULL, 1 << 20) > 0) continue;
    }
    close(copy);
    sprintf(path, "%s/log", log_folder);
    int log = open(path, O_WRONLY | O_CREAT | O_APPEND, 0600);
    dprintf(log, "sync %d %lu\n", count, synced.st_ino);
    close(log);
    pthread_mutex_unlock(&lock);
}

int fsync(int fd) { return note_sync(fd), REAL(fsync)(fd); }
int fdatasync(int fd) { return note_sync(fd), REAL(fdatasync)(fd); }

/* A full disk still lets a file be overwritten in place. */
static int refuses(int fd, off64_t end) {
    struct stat file;
    if (!disk_errno || !ours_fd(fd) || fstat(fd, &file)) return 0;
    return disk_errno == EROFS || end > file.st_size;
}

ssize_t write(int fd, const void *bytes, size_t size) {
    FAIL_IF(refuses(fd, LLONG_MAX));
    return REAL(write)(fd, bytes, size);
}

ssize_t pwrite64(int fd, const void *bytes, size_t size, off64_t at) {
    FAIL_IF(refuses(fd, at + size));
    return REAL(pwrite64)(fd, bytes, size, at);
}

ssize_t pwrite(int fd, const void *bytes, size_t size, off_t at) {
    return pwrite64(fd, bytes, size, at);
}

#define OPEN(name) \
    int name(const char *path, int flags, ...) { \
        va_list more; \
        va_start(more, flags); \
        int mode = flags & O_CREAT ? va_arg(more, int) : 0; \
        va_end(more); \
        FAIL_IF(disk_errno == EROFS && ours(path) && flags & (O_WRONLY | O_RDWR | O_CREAT)); \
        return REAL(name)(path, flags, mode); \
    }
OPEN(open)
OPEN(open64)

int mkdir(const char *path, mode_t mode) {
    FAIL_IF(disk_errno && ours(path) && access(path, F_OK));
    return REAL(mkdir)(path, mode);
}

int unlink(const char *path) {
    FAIL_IF(disk_errno == EROFS && ours(path));
    return REAL(unlink)(path);
}

int rename(const char *path, const char *to) {
    FAIL_IF(disk_errno == EROFS && ours(path));
    return REAL(rename)(path, to);
}
