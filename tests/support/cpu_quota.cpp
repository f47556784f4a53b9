#include "balmer/support/cpu_quota.hpp"

#include <doctest/doctest.h>

#include "scratch.hpp"

using namespace balmer;
using namespace balmer::test;

TEST_CASE("the tightest of nested version 2 groups sets the CPU quota") {
    const Scratch root;
    CHECK(!cpu_quota(root.folder()));
    root.write("proc/self/cgroup", "0::/farm/job:1\n");
    root.write("proc/self/mountinfo", "35 24 0:30 / /c\\040g rw shared:9 - cgroup2 cgroup2 rw\n");
    root.write("c g/farm/job:1/cpu.max", "max 100000\n");
    CHECK(!cpu_quota(root.folder()));
    root.write("c g/farm/cpu.max", "250000 100000\n");
    CHECK(cpu_quota(root.folder()) == 3);
    root.write("c g/farm/job:1/cpu.max", "800000 100000\n");
    CHECK(cpu_quota(root.folder()) == 3);
    root.write("c g/cpu.max", "1000 100000\n");
    CHECK(cpu_quota(root.folder()) == 1);
}

TEST_CASE("a container's version 1 group is mounted as the root") {
    const Scratch root;
    root.write("proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/docker/abc/task\n0::/\n");
    root.write("proc/self/mountinfo",
               "1 0 0:1 /docker/abc /cpu ro - cgroup cgroup rw,cpu,cpuacct\n"
               "2 0 0:1 /other /other ro - cgroup cgroup rw,cpu,cpuacct\n");
    for (const std::string group : {"cpu", "cpu/task", "other"})
        root.write(group + "/cpu.cfs_period_us", "50000\n");
    root.write("cpu/cpu.cfs_quota_us", "200000\n");
    root.write("cpu/task/cpu.cfs_quota_us", "-1\n");
    root.write("other/cpu.cfs_quota_us", "50000\n");
    CHECK(cpu_quota(root.folder()) == 4);
}
