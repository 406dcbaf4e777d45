package server

import (
	"context"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"routa/internal/core"
	"routa/internal/service"
)

type metrics struct {
	requests  *prometheus.CounterVec
	durations *prometheus.HistogramVec
	hosted    prometheus.GaugeFunc
	runs      runCounts
}

func newMetrics(svc *service.Service, hosted *atomic.Int64) *metrics {
	return &metrics{
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{Name: "routa_http_requests_total", Help: "Requests that have been answered."}, []string{"route", "code"}),
		durations: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "routa_http_request_duration_seconds", Help: "How long requests took, event streams aside.", Buckets: prometheus.ExponentialBuckets(0.001, 4, 8),
		}, []string{"route"}),
		hosted: prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "routa_hosted_runs", Help: "Runs that this process hosts."}, func() float64 { return float64(hosted.Load()) }),
		runs:   runCounts{svc, prometheus.NewDesc("routa_runs", "Runs in the database.", []string{"status"}, nil)},
	}
}

func (m *metrics) handler() http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(m.requests, m.durations, m.hosted, m.runs, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError})
}

func (m *metrics) count(route string, status int, took time.Duration, stream bool) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	if !stream {
		m.durations.WithLabelValues(route).Observe(took.Seconds())
	}
}

// runCounts asks the database at each scrape, since other processes change it too.
type runCounts struct {
	svc  *service.Service
	desc *prometheus.Desc
}

func (c runCounts) Describe(descs chan<- *prometheus.Desc) { descs <- c.desc }

func (c runCounts) Collect(values chan<- prometheus.Metric) {
	counts, err := c.svc.CountRuns(context.Background())
	if err != nil {
		values <- prometheus.NewInvalidMetric(c.desc, err)
		return
	}
	for _, status := range core.RunStatuses {
		values <- prometheus.MustNewConstMetric(c.desc, prometheus.GaugeValue, float64(counts[status]), string(status))
	}
}
