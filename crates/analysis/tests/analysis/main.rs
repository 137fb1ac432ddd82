mod bias;
mod measures;
mod references;
mod usage_graph;
