mod bias;
mod measures;
mod references;
mod types;
mod usage_graph;
