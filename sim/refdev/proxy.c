// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <string.h>
#include <sys/socket.h>

#include "proxy.h"

enum proxy_command {
	PROXY_MEMORY_MAP,
	PROXY_REPLY,
	PROXY_CONFIG_WRITE,
	PROXY_CONFIG_READ,
	PROXY_BAR_WRITE,
	PROXY_BAR_READ,
	PROXY_INTERRUPT_FDS,
	PROXY_RESET,
};

struct proxy_message {
	int32_t command;
	uint32_t padding;
	uint64_t body_bytes;
	union {
		uint64_t reply;
		struct {
			uint32_t offset, value;
			int32_t bytes;
		} config;
		struct {
			uint64_t address, value;
			uint32_t bytes;
		} bar;
	};
};

#define HEADER_BYTES offsetof(struct proxy_message, reply)

static uint64_t access_bar(struct control *control, const struct proxy_message *message)
{
	struct refdev *device = control->device;
	bool is_read = message->command == PROXY_BAR_READ;
	unsigned int bytes = MIN(message->bar.bytes, 8);
	uint32_t offset;
	int bar = config_space_decode(&device->config, message->bar.address, &offset);

	if (bar < 0) {
		device->unclaimed++;
		return is_read ? UINT64_MAX : 0;
	}
	if (is_read)
		return bar == CONTROL_BAR ? control_read(control, offset) :
					    refdev_read(device, offset, bytes);
	if (bar == CONTROL_BAR)
		control_write(control, offset, message->bar.value);
	else
		refdev_write(device, offset, bytes, message->bar.value);
	return 0;
}

/* A closed socket is no failure here: the next receive reports it. */
static int reply(const struct proxy *proxy, uint64_t value, struct error *error)
{
	struct proxy_message message = { PROXY_REPLY, 0, sizeof(value), { value } };

	if (send(proxy->fd, &message, HEADER_BYTES + sizeof(value), MSG_NOSIGNAL) < 0 &&
	    errno != EPIPE && errno != ECONNRESET)
		return error_set(error, "cannot answer QEMU: %s", strerror(errno));
	return 0;
}

static int answer(struct proxy *proxy, const struct proxy_message *message, struct error *error)
{
	struct refdev *device = proxy->control.device;
	uint64_t value = 0;

	switch (message->command) {
	case PROXY_MEMORY_MAP:
	case PROXY_INTERRUPT_FDS:
		return 0;
	case PROXY_CONFIG_WRITE:
		refdev_write_config(device, message->config.offset, message->config.bytes,
				    message->config.value);
		break;
	case PROXY_CONFIG_READ:
		value = config_space_read(&device->config, message->config.offset,
					  message->config.bytes);
		break;
	case PROXY_BAR_WRITE:
	case PROXY_BAR_READ:
		value = access_bar(&proxy->control, message);
		break;
	case PROXY_RESET:
		refdev_reset(device);
		break;
	default:
		return error_set(error, "unknown command %d; is the peer QEMU's x-pci-proxy-dev?",
				 message->command);
	}
	return reply(proxy, value, error);
}

static int answer_all(struct proxy *proxy, struct error *error)
{
	while (proxy->filled >= HEADER_BYTES) {
		struct proxy_message message = { 0 };
		size_t bytes;

		memcpy(&message, proxy->input, HEADER_BYTES);
		if (message.body_bytes > sizeof(proxy->input) - HEADER_BYTES)
			return error_set(
				error,
				"a message is too long; is the peer QEMU's x-pci-proxy-dev?");
		bytes = HEADER_BYTES + message.body_bytes;
		if (proxy->filled < bytes)
			break;
		memcpy(&message, proxy->input, MIN(bytes, sizeof(message)));
		proxy->filled -= bytes;
		memmove(proxy->input, proxy->input + bytes, proxy->filled);
		if (answer(proxy, &message, error))
			return -1;
	}
	return 0;
}

/* With no room given for them, the kernel closes the descriptors that QEMU attaches. */
int proxy_serve(struct proxy *proxy, struct error *error)
{
	ssize_t bytes = recv(proxy->fd, proxy->input + proxy->filled,
			     sizeof(proxy->input) - proxy->filled, 0);

	if (!bytes || (bytes < 0 && errno == ECONNRESET))
		return 0;
	if (bytes < 0 && (errno == EINTR || errno == EAGAIN))
		return 1;
	if (bytes < 0)
		return error_set(
			error, "cannot read descriptor %d: %s; it must be one end of a socket pair",
			proxy->fd, strerror(errno));
	proxy->filled += bytes;
	return answer_all(proxy, error) ? -1 : 1;
}
