# SPDX-License-Identifier: GPL-2.0-or-later
#
# Makes reference.txt, the values that statistics_test must agree with. From the top of the tree:
#
#   apt-get install r-base-core
#   Rscript selftests/experiment/reference.R >selftests/experiment/reference.txt
#
# Each line is a kind, its data, and then the change and the two ends of its 95% interval.

line <- function(kind, ...) cat(kind, sprintf("%.13g", c(...)), fill = 1e5)
timings <- function(n, mean, spread) round(rlnorm(n, log(mean), spread), 3)

# Data: the two counts, then A's values and B's.
between <- function(a, b) {
	if (mean(b) > 0) {
		relative <- t.test(b / mean(b), a / mean(a))$conf.int
		found <- mean(b) / mean(a) * exp(c(0, relative)) - 1
	} else {
		found <- pmax(c(mean(b) - mean(a), t.test(b, a)$conf.int) / mean(a), -1)
	}
	line("between", length(a), length(b), a, b, found)
}

# Data: the count of blocks, then for each A's mean, B's mean, A's runs and B's runs.
within <- function(a, b, a_runs, b_runs) {
	weight <- 1 / (1 / a_runs + 1 / b_runs)
	if (all(a > 0, b > 0)) {
		fit <- lm(log(b / a) ~ 1, weights = weight)
		found <- exp(c(coef(fit), confint(fit))) - 1
	} else {
		fit <- lm(I(b - a) ~ 1, weights = weight)
		found <- pmax(c(coef(fit), confint(fit)) / weighted.mean(a, weight), -1)
	}
	line("within", length(a), rbind(a, b, a_runs, b_runs), found)
}

cat("# Made by reference.R with", R.version.string, "\n")
set.seed(1)
for (n in c(2, 3, 5, 12)) {
	between(timings(n, 55.4, 0.02), timings(n, 50.9, 0.02))
	between(timings(n, 10, 0.01), timings(n + 4, 30, 0.3))
	between(timings(n, 10, 0.2), rep(0, n))

	drift <- timings(n, 20, 0.5)
	a <- round(drift * timings(n, 1, 0.03), 3)
	b <- round(drift * timings(n, 0.9, 0.03), 3)
	within(a, b, rep(1, n), rep(1, n))
	within(a, b, sample(5, n, TRUE), sample(5, n, TRUE))
	within(a, c(0, b[-1]), sample(5, n, TRUE), sample(5, n, TRUE))
}
