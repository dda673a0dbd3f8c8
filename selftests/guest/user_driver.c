// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * What a driver in user space does to a function.
 *
 * user_driver map ADDRESS              prints the first word of BAR 0, mapped through sysfs
 * user_driver vfio ADDRESS COMMAND...  maps BAR 0, then runs COMMAND with the function open
 */
#include <err.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/vfio.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#define PAGE_BYTES 4096

static int must(int result, const char *what)
{
	if (result < 0)
		err(1, "%s", what);
	return result;
}

static volatile __u32 *page_map(int fd, off_t offset)
{
	void *page = mmap(NULL, PAGE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, fd, offset);

	if (page == MAP_FAILED)
		err(1, "cannot map BAR 0");
	return page;
}

static void vfio_open(const char *address)
{
	struct vfio_region_info bar = { .argsz = sizeof(bar), .index = VFIO_PCI_BAR0_REGION_INDEX };
	int container = must(open("/dev/vfio/vfio", O_RDWR), "/dev/vfio/vfio"), group, device;
	char path[PATH_MAX], link[PATH_MAX] = "";

	snprintf(path, sizeof(path), "/sys/bus/pci/devices/%s/iommu_group", address);
	must(readlink(path, link, sizeof(link) - 1), path);
	snprintf(path, sizeof(path), "/dev/vfio/%s", basename(link));
	group = must(open(path, O_RDWR), path);
	must(ioctl(group, VFIO_GROUP_SET_CONTAINER, &container), "cannot take the IOMMU group");
	must(ioctl(container, VFIO_SET_IOMMU, VFIO_TYPE1_IOMMU), "cannot set up the IOMMU");
	device = must(ioctl(group, VFIO_GROUP_GET_DEVICE_FD, address), "cannot open the function");
	must(ioctl(device, VFIO_DEVICE_GET_REGION_INFO, &bar), "BAR 0");
	munmap((void *)page_map(device, bar.offset), PAGE_BYTES);
}

int main(int argc, char **argv)
{
	char path[PATH_MAX];

	if (argc > 3 && !strcmp(argv[1], "vfio")) {
		vfio_open(argv[2]);
		execvp(argv[3], argv + 3);
		err(1, "%s", argv[3]);
	}
	if (argc != 3 || strcmp(argv[1], "map"))
		errx(2, "usage: user_driver map ADDRESS | vfio ADDRESS COMMAND...");
	snprintf(path, sizeof(path), "/sys/bus/pci/devices/%s/resource0", argv[2]);
	printf("%#x\n", *page_map(must(open(path, O_RDWR), path), 0));
	return 0;
}
